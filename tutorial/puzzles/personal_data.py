"""What the puzzles keep about a learner."""

from collections.abc import Sequence
from datetime import date
from math import inf
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.coach import Theme
from game.rules.moves import Move
from game.serving import batches
from game.serving.batches import Steps, each_of
from game.serving.data_files import (
    Data,
    Impossible,
    Section,
    as_in_a_file,
    flag,
    moment,
    number,
    past_moment,
    require,
    text,
)
from tutorial.puzzles import bank
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.puzzles.puzzle import Puzzle
from tutorial.questions.models import start_of
from tutorial.questions.personal_data import Attempts

RATING_FIELDS = ("rating", "deviation", "volatility", "change")
LONGEST_CODE = 400


class PuzzleAttempts(Attempts[PuzzleAttempt]):
    """A row with no rating marks where the ratings must be worked out again, even after a crash."""

    def worth(self, attempt: PuzzleAttempt) -> tuple[Any, ...]:
        """Of two goes at one puzzle, the later knew the answer. An unfinished one comes last."""
        when = as_in_a_file(attempt.answered_at).timestamp() if attempt.answered_at else inf
        return -when, attempt.hints, len(attempt.answer)

    def discard(self, facts: Sequence[PuzzleAttempt]) -> None:
        super().discard(facts)
        rated = [gone for gone in facts if gone.rating is not None]
        for learner in {gone.learner_id for gone in rated}:
            since = min(
                filter(None, (gone.answered_at for gone in rated if gone.learner_id == learner))
            )
            _unrate(PuzzleAttempt.objects.rated(learner).filter(answered_at__gte=since).first())

    def give(self, learner: int, facts: Sequence[PuzzleAttempt]) -> None:
        self.stored_among(facts).update(rating=None)
        super().give(learner, facts)

    def settle(self, learner: int) -> Steps:
        """As if one person had given all the answers, in the order in which they were given."""
        answered = PuzzleAttempt.objects.answered_by(learner)
        counting = answered.filter(hints=0, puzzle_rating__isnull=False)
        while first := counting.filter(rating=None).first():
            at, key = first.answered_at, first.pk
            earlier = PuzzleAttempt.objects.filter(answered_at__lte=at).exclude(
                answered_at=at, pk__gte=key
            )
            rating = earlier.rating_of(learner)
            later = counting.filter(answered_at__gte=at).exclude(answered_at=at, pk__lt=key)
            attempts = list(later[: batches.BATCH + 1])
            if len(attempts) > batches.BATCH:
                _unrate(attempts.pop())
            for attempt in attempts:
                rating = attempt.rate(rating)
            # Several times quicker than `bulk_update`, which builds a CASE for every field.
            PuzzleAttempt.objects.bulk_create(
                attempts, update_conflicts=True, unique_fields=["id"], update_fields=RATING_FIELDS
            )
            yield


def _unrate(attempt: PuzzleAttempt | None) -> None:
    if attempt:
        PuzzleAttempt.objects.filter(pk=attempt.pk).update(rating=None)


POSITIONS, ATTEMPTS = FACTS = Attempts(OwnPosition), PuzzleAttempts(PuzzleAttempt)


def export(learner: int | None) -> dict[str, Any]:
    attempts, positions = PuzzleAttempt.objects.of(learner), OwnPosition.objects.of(learner)
    return {
        "puzzle_attempts": map(exported_attempt, each_of(attempts.order_by("pk"))),
        "own_positions": map(exported_position, each_of(positions.order_by("pk"))),
    }


def exported_attempt(attempt: PuzzleAttempt) -> Data:
    facts = {"code": attempt.code, "sitting": attempt.sitting, "theme": attempt.kind}
    facts |= {"moves": " ".join(attempt.answer), "hinted": attempt.hints > 0}
    plain = ("right", "answered_at", "puzzle_rating", *RATING_FIELDS)
    return facts | {name: getattr(attempt, name) for name in plain}


def exported_position(own: OwnPosition) -> Data:
    facts: Data = {"code": own.code, "played": str(own.played), "theme": own.kind}
    facts |= {"sittings": own.sittings, "right_in_a_row": own.right_in_a_row}
    return facts | {"due_on": own.due_at and timezone.localdate(own.due_at)}


def _code_in(stated: Data) -> str:
    require(text(stated["code"], LONGEST_CODE).split() == [stated["code"]])
    return str(stated["code"])


def _read_attempt(stated: Data) -> list[PuzzleAttempt]:
    attempt = PuzzleAttempt.new(
        None,
        _code_in(stated),
        number(stated["sitting"]),
        kind=Theme(stated["theme"]).value if stated["theme"] else "",
        answer=[str(Move.parse(move)) for move in text(stated["moves"], 1000).split()],
        hints=int(flag(stated["hinted"])),
    )
    if stated["puzzle_rating"] is not None and not attempt.sitting:
        attempt.puzzle_rating = number(stated["puzzle_rating"])
    if stated["answered_at"]:
        attempt.close(right=flag(stated["right"]), at=past_moment(stated["answered_at"]))
    return [attempt]


def _check_attempt(attempt: PuzzleAttempt) -> None:
    """Every move must be legal. Only an answer that raises a rating is judged again."""
    puzzle, line = Puzzle.parse(attempt.code), attempt.line
    if attempt.puzzle_rating is not None:
        # One that has left the bank was at most as hard as the hardest.
        highest = (puzzle.banked or bank.easiest_first()[-1]).rating
        attempt.puzzle_rating = min(attempt.puzzle_rating, highest)
    require(len(line) <= 1 or puzzle.is_played_out)
    require(line if attempt.right else attempt.answered_at or len(line) % 2 == 0)
    require(attempt.right or len(line) % 2 or puzzle.view_after(line).legal_moves())
    puzzle.view_after(line)
    for made in range(0, len(line), 2):
        require(line[made] in puzzle.view_after(line[:made]).legal_moves())
        is_judged = attempt.is_solved and attempt.puzzle_rating is not None
        if is_judged and line[made] not in puzzle.accepted_after(line[:made]):
            raise Impossible(_("It is marked as right, but its answer is wrong."))


def _read_position(stated: Data) -> list[OwnPosition]:
    own = OwnPosition.new(
        None,
        _code_in(stated),
        str(Move.parse(stated["played"])),
        kind=Theme(stated["theme"]).value,
        sittings=number(stated["sittings"]),
        right_in_a_row=number(stated["right_in_a_row"], 100),
    )
    if stated["due_on"]:
        own.due_at = moment(start_of(date.fromisoformat(stated["due_on"])).isoformat())
    return [own]


def _check_position(own: OwnPosition) -> None:
    require(own.played in Puzzle.parse(own.code).start.legal_moves())


SOLVING, MISTAKES = SECTIONS = (
    Section("puzzle_attempts", gettext_lazy("Puzzles"), ATTEMPTS, _read_attempt, _check_attempt),
    Section(
        "own_positions",
        gettext_lazy("Positions from your games"),
        POSITIONS,
        _read_position,
        _check_position,
    ),
)
