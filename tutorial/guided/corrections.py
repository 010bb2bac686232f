"""What a player with real cards claimed, and each slip in it, named and put right."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.rules.board import Board
from game.rules.cards import CLUBS, NO_CARDS, Cards
from game.rules.moves import Move, legal_moves
from game.rules.surs import JACK_SUR, SUR
from game.table.seats import Seat
from game.wording.moves import why_legal, why_sur
from game.wording.numbers import points
from game.wording.sentences import paragraph, say
from tutorial.exercises.kinds.capture import Capture
from tutorial.exercises.kinds.kind import Kind
from tutorial.exercises.kinds.score import PileScore
from tutorial.exercises.kinds.sur import Sur
from tutorial.exercises.models import ExerciseAttempt
from tutorial.questions.models import Source
from tutorial.questions.task import Verdict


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
        source=Source.REAL_CARDS, question_id__startswith=f"{seat.round.identity} "
    )
    claims = map(Claim.of, made.order_by("pk"))
    # A loaded copy of the round may be from before some of them.
    return [claim for claim in claims if claim.turn <= seat.turn]


@dataclass(frozen=True)
class Correction:
    name: str
    remedy: str
    #: The same slip as a wrong answer to one of the trainer's questions.
    task: Kind[Any]
    verdict: Verdict
    #: The cards to point at.
    marked: Cards = NO_CARDS

    @property
    def told(self) -> str:
        return paragraph(format_html("<b>{}</b>", self.name), self.remedy)

    @property
    def taught_at(self) -> str:
        return next((slip.taught_at for slip in self.verdict.slips), self.task.taught_at)


def nearest_legal(move: Move, board: Board) -> Move:
    return max(legal_moves([move.card], board.table), key=lambda each: len(each.taken & move.taken))


def of_capture(move: Move, board: Board) -> Correction:
    """`move` is one that the rules refuse."""
    task = Capture(tuple(board.table), move.card)
    # Laying a card down shows no one misunderstanding: the capture was just not seen.
    unseen = Verdict(False, _("If the card that you play can capture, it must."))
    verdict = task.check(move.taken) if move.taken else unseen
    right = nearest_legal(move, board)
    name = _("You took the wrong cards.") if move.taken else _("You missed a capture.")
    # The trainer's guess at the cause says the rule already, and the table has room for one.
    remedy = paragraph(_causes(verdict) or verdict.fault, why_legal(right))
    return Correction(name, remedy, task, verdict, right.cards)


def of_sur(move: Move, board: Board) -> Correction:
    """`move` is a sur that was not called, or was called one and is none."""
    earned = board.sur_for(move)
    task = Sur(tuple(board.table), move.card, board.is_last_deal, rules=board.rules)
    answer = 0 if earned else SUR
    verdict = task.check(answer) if move.taken else Verdict(False)
    name = _("You did not call your sur.") if earned else _("That was no sur.")
    kept = _("I have counted it for you.") if earned else None
    remedy = paragraph(
        why_sur(move, board.table, earned, task.denied if move.taken else None), kept
    )
    return Correction(name, remedy, task, verdict)


def of_count(counted: int, board: Board) -> Correction | None:
    task = own_pile(board)
    verdict = task.check(counted)
    if verdict.right:
        return None
    remedy = say(_("Your pile comes to {points}."), points=points(task.solution()))
    name = _("You miscounted your pile.")
    return Correction(name, paragraph(verdict.fault, _causes(verdict), remedy), task, verdict)


def of_claim(claim: Claim, latest: Board) -> Correction | None:
    """`latest` is any board from the claim's turn on; for a count, the round's last."""
    if claim.about == About.COUNT:
        return of_count(int(claim.said), latest)
    correct = of_capture if claim.about == About.CAPTURE else of_sur
    return correct(Move.parse(claim.said), [*latest.boards_before(), latest][claim.turn])


def own_pile(board: Board) -> PileScore:
    """Of the learner, who leads, at the end of a round."""
    surs = [turn.sur for turn in board.history if turn.seat == 0]
    theirs = sum(turn.sur for turn in board.history) - sum(surs)
    return PileScore(
        tuple(board.piles[0]),
        tuple(len(pile & CLUBS) for pile in board.piles),
        tuple(map(len, board.piles)),
        surs.count(SUR),
        surs.count(JACK_SUR),
        theirs // SUR if board.rules.surs_cancel else 0,
        rules=board.rules,
    )


def to_practise(slips: list[Correction]) -> list[tuple[str, str]]:
    """The slug and title of each exercise that the slips belong to, the most often missed first."""
    missed = Counter((slip.task.slug, str(slip.task.title)) for slip in slips)
    return [exercise for exercise, _count in missed.most_common()]


def _causes(verdict: Verdict) -> str:
    return paragraph(*(str(slip.thought) for slip in verdict.slips))
