"""Why one move is worse than another."""

from collections.abc import Iterator

from game.bots import solver
from game.bots.reasons import values
from game.bots.reasons.outcome import BIG_PRIZES, Outcome
from game.bots.reasons.values import Reason
from game.bots.sight import final_margin
from game.rules.board import View
from game.rules.cards import JACK, Cards
from game.rules.moves import Move
from game.rules.scoring import card_points


def why_worse(view: View, played: Move, better: Move) -> list[Reason]:
    """Where `played` falls short of the analysis's `better` move, weightiest first; never empty."""
    worse, good = Outcome(view, played), Outcome(view, better)
    reasons = [*_big_faults(worse, good), *_small_faults(worse, good)]
    if solver.is_solvable(view):
        reasons += _ending(worse, good)
    return reasons or [*_quiet_faults(worse, good)] or [values.SearchPrefers()]


def _big_faults(worse: Outcome, good: Outcome) -> Iterator[Reason]:
    if good.sur and not worse.sur:
        yield values.MissesSur(good.sur)
    if worse.sur_left and worse.sur_risk > good.sur_risk:
        yield worse.sur_left
    if good.clinching_clubs is not None and worse.clinching_clubs is None:
        yield values.MissesClubsRace(good.clinching_clubs)
    for card in BIG_PRIZES:
        prize = Cards.of([card])
        if len(unseen := worse.takers_of(prize)) > len(good.takers_of(prize)):
            yield values.ExposesPrize(card, unseen)


def _small_faults(worse: Outcome, good: Outcome) -> Iterator[Reason]:
    card, taken = worse.move
    if card.rank == JACK != good.move.card.rank:
        yield values.SpendsJack(card, taken)
    if card_points(good.point_cards) > card_points(worse.point_cards):
        missed = good.point_cards - worse.point_cards
        yield values.MissesPoints(missed, card_points(missed))
    if len(good.useful_clubs) > len(worse.useful_clubs):
        yield values.MissesClubs(good.useful_clubs - worse.useful_clubs)
    if worse.lays_down_value and not good.lays_down_value:
        yield values.LaysDownValue(card)


def _quiet_faults(worse: Outcome, good: Outcome) -> Iterator[Reason]:
    if worse.value_takers > good.value_takers:
        yield values.ExposesValue(worse.value_in_reach, worse.value_takers)
    elif worse.capturers > good.capturers:
        yield values.LeavesMoreCaptures(worse.capturers, good.capturers)
    if good.follow_up and not worse.follow_up:
        yield values.MissesSetUp(good.follow_up, good.move.card)


def _ending(worse: Outcome, good: Outcome) -> Iterator[Reason]:
    if worse.ending.swept and good.captures_last and not worse.captures_last:
        yield values.LosesLastCapture(worse.ending.swept)
    margin, higher = (round(final_margin(o.ending, o.view.seat)) for o in (worse, good))
    if margin < higher:
        yield values.WorseMargin(margin, higher, worse.line)
