"""The skill that a mistake shows to be wanting, from its cause."""

from enum import StrEnum

from game.bots import solver
from game.bots.analysis import Analysis
from game.bots.parts import Part
from game.coach import reasons
from game.coach.aftermath import BIG_PRIZES
from game.coach.comparing import why_better
from game.coach.reasons import Reason
from game.rules.cards import JACK, NO_CARDS, Cards
from game.rules.moves import Move
from game.rules.view import View


class Theme(StrEnum):
    GUARDING = "guarding"
    SETTING_UP = "setting-up"
    CLUBS = "clubs"
    JACKS = "jacks"
    PRIZES = "prizes"
    CAPTURES = "captures"
    COUNTING = "counting"
    READING = "reading"
    LAST_DEAL = "last-deal"


def theme_of(view: View, analysis: Analysis, worse: Move) -> Theme:
    """What it takes to prefer the best move to this one."""
    if solver.sees_every_card(view):
        return Theme.LAST_DEAL
    best = analysis.best.move
    cause, *rest = why_better(view, analysis, best, worse)
    if any(isinstance(reason, reasons.PassedOver) for reason in rest):
        return Theme.READING
    if any(map(_rests_on_a_count, rest)):
        return Theme.COUNTING
    if isinstance(cause, reasons.LeavesSur):
        return Theme.GUARDING
    if cause.part is Part.CARD_POINTS and _at_stake(cause) & BIG_PRIZES:
        return Theme.PRIZES
    if (best.card.rank == JACK) != (worse.card.rank == JACK) and not _is_a_sur(cause):
        return Theme.JACKS
    if _is_a_sur(cause) or isinstance(cause, reasons.SetsUpSur):
        return Theme.SETTING_UP
    if cause.part in (Part.OWN_SURS, Part.THEIR_SURS):
        is_guarding = cause.part is Part.THEIR_SURS or isinstance(cause, reasons.LeavesNoSafeCard)
        return Theme.GUARDING if is_guarding else Theme.SETTING_UP
    if best.taken and worse.taken:
        return Theme.CAPTURES
    if cause.part is Part.CLUBS:
        return Theme.CLUBS
    return Theme.CAPTURES if best.taken or worse.taken else Theme.COUNTING


def _is_a_sur(reason: Reason) -> bool:
    return isinstance(reason, reasons.MakesSur)


def _rests_on_a_count(reason: Reason) -> bool:
    """Whether the better move looks as risky, until one counts the cards that are gone."""
    match reason:
        case reasons.LeavesLessSurRisk() | reasons.LeavesNoSur(rank=int()):
            return True
    return False


def _at_stake(cause: Reason) -> Cards:
    match cause:
        case reasons.TakesPoints(cards) | reasons.Exposes(cards) | reasons.LetsThemBank(cards):
            return cards
        case reasons.SetsUpCapture(capture) | reasons.Awaits(capture=capture):
            return capture.cards
        case reasons.KeepsCard(card):
            return Cards.of([card])
    return NO_CARDS
