"""What a round's moves do not show of a player with real cards: each slip, and their count."""

from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from game.table.seats import Seat
from tutorial.exercises.models import ExerciseAttempt
from tutorial.questions.models import Source


class About(StrEnum):
    CAPTURE = "capture"
    MISSED_SUR = "missed sur"
    FALSE_SUR = "false sur"
    COUNT = "count"


class Claim(NamedTuple):
    turn: int
    about: About
    #: The move as it was picked, or the points as they were counted.
    said: str

    @staticmethod
    def of(attempt: ExerciseAttempt) -> "Claim":
        _round, turn, about = attempt.question_id.split(" ", 2)
        return Claim(int(turn), About(about), attempt.answer[0])

    def question_id(self, round_id: UUID) -> str:
        return f"{round_id} {self.turn} {self.about}"


def claims_at(seat: Seat) -> list[Claim]:
    """In the order in which they were made."""
    made = ExerciseAttempt.objects.of(seat.learner).filter(
        source=Source.REAL_CARDS, question_id__startswith=f"{seat.round.id} "
    )
    claims = map(Claim.of, made.order_by("pk"))
    # A loaded copy of the round may be from before some of them.
    return [claim for claim in claims if claim.turn <= seat.turn]
