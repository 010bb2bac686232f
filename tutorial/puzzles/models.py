"""The puzzles' rows in the log of answers."""

from typing import Self

from django.utils import timezone

from game.rules.moves import Move
from game.rules.puzzle_codes import write_puzzle
from game.rules.view import View
from tutorial.puzzles.glicko import Encounter, Rating, rating_after
from tutorial.questions.models import Attempt, AttemptQuerySet, Source, start_of
from tutorial.questions.playing_out import Line


class PuzzleAttemptQuerySet(AttemptQuerySet["PuzzleAttempt"]):
    def of(self, learner: int | None) -> Self:
        return super().of(learner).filter(source=Source.PUZZLE)

    def rated(self, learner: int | None) -> Self:
        """The history of a learner's rating, oldest first."""
        rated = super().of(learner).filter(rating__isnull=False)
        return rated.order_by("answered_at", "pk")

    def rating_of(self, learner: int | None) -> Rating:
        latest = self.rated(learner).values_list("rating", "deviation", "volatility").last()
        return Rating._make(latest) if latest else Rating()


class PuzzleAttempt(Attempt):
    """Its code holds the whole position."""

    objects = PuzzleAttemptQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        proxy = True

    @classmethod
    def new(cls, learner: int | None, code: str, sitting: int = 0, **facts: object) -> Self:
        """`sitting` is which time an own position has come back, or else 0."""
        facts |= {"question_id": f"{code} {sitting}", "is_repeat": sitting > 0}
        return cls(learner_id=learner, source=Source.PUZZLE, **facts)

    @property
    def code(self) -> str:
        return code_in(self.question_id)

    @property
    def sitting(self) -> int:
        return int(self.question_id.split()[1])

    @property
    def line(self) -> Line:
        return tuple(map(Move.parse, self.answer))

    def rate(self, before: Rating) -> Rating:
        """The rating after this answer, which is noted on it. Only an unhinted one moves it."""
        if self.hints or self.puzzle_rating is None:
            return before
        # A puzzle's rating is fixed, so it has no deviation.
        after = rating_after(before, [Encounter(Rating(self.puzzle_rating, 0), self.right)])
        self.rating, self.deviation, self.volatility = after
        self.change = after.rounded - before.rounded
        return after


class OwnPositionQuerySet(AttemptQuerySet["OwnPosition"]):
    def of(self, learner: int | None) -> Self:
        return super().of(learner).filter(source=Source.GAME)

    def with_code(self, learner: int | None, code: str) -> Self:
        return self.at(learner, f"{code} game")

    def has_reached(self, learner: int | None, code: str, sitting: int) -> bool:
        """Whether this sitting at one of the learner's positions is past, or is due now."""
        own = self.with_code(learner, code)
        past, due = own.filter(sittings__gte=sitting), own.due(learner).filter(sittings=sitting - 1)
        return (past | due).exists()

    def keep(self, learner: int, view: View, played: Move, theme: str) -> None:
        """Under `writing_for(learner)`. A position that is kept already stays as it is."""
        code = write_puzzle(view)
        if not self.with_code(learner, code).exists():
            today = start_of(timezone.localdate())
            OwnPosition.new(learner, code, str(played), kind=theme, due_at=today).save()


class OwnPosition(Attempt):
    """A position in which a learner went wrong in a game. It comes back until it is mastered."""

    objects = OwnPositionQuerySet.as_manager()  # type: ignore[misc]

    class Meta:
        proxy = True

    @classmethod
    def new(cls, learner: int | None, code: str, played: str, **facts: object) -> Self:
        facts |= {"question_id": f"{code} game", "answer": [played]}
        return cls(learner_id=learner, source=Source.GAME, **facts)

    @property
    def code(self) -> str:
        return code_in(self.question_id)

    @property
    def played(self) -> Move:
        return Move.parse(self.answer[0])


def code_in(question_id: str) -> str:
    return question_id.split()[0]
