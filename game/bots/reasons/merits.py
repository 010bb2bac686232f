"""Why a move is good."""

from collections.abc import Iterator

from game.bots import solver
from game.bots.kinds import likeness
from game.bots.reasons import values
from game.bots.reasons.outcome import Outcome
from game.bots.reasons.values import Reason
from game.bots.sight import final_margin, sur_cards
from game.rules.board import View
from game.rules.cards import ALL_CARDS, JACK, Cards
from game.rules.moves import Move
from game.rules.scoring import card_points


def why_good(view: View, move: Move) -> list[Reason]:
    """What speaks for a move that the analysis likes, weightiest first; never empty."""
    outcome = Outcome(view, move)
    moves = view.legal_moves()
    rivals = [Outcome(view, rival) for rival in {likeness(m): m for m in moves}.values()]
    reasons = [*_gains(outcome), *_safety(outcome, rivals), *_patience(move, moves)]
    if solver.is_solvable(view):
        reasons += _ending(outcome, rivals)
    else:
        reasons += _discard(outcome, moves)
    if len(moves) == 1:
        return [values.OnlyMove(), *reasons]
    return reasons or [_table_left(outcome, rivals) or values.SearchPrefers()]


def _gains(outcome: Outcome) -> Iterator[Reason]:
    if outcome.sur:
        yield values.MakesSur(outcome.sur)
    if outcome.clinching_clubs is not None:
        yield values.WinsClubsRace(outcome.clinching_clubs)
    if outcome.point_cards:
        yield values.TakesPoints(outcome.point_cards, card_points(outcome.point_cards))
    if outcome.useful_clubs:
        yield values.TakesClubs(outcome.useful_clubs)


def _safety(outcome: Outcome, rivals: list[Outcome]) -> Iterator[Reason]:
    table = outcome.board.table
    if not table or all(rival.sur_risk <= outcome.sur_risk for rival in rivals):
        return
    if not (left := outcome.sur_left):
        clearing = sur_cards(table, ALL_CARDS - table, outcome.board.rules)
        yield values.LeavesNoSur(table, next((card.rank for card in clearing), None))
    elif all(rival.sur_left and len(rival.sur_left.unseen) >= len(left.unseen) for rival in rivals):
        yield values.LeavesLeastSurRisk(table, left.rank, left.unseen)


def _patience(move: Move, moves: list[Move]) -> Iterator[Reason]:
    sweeps = [other for other in moves if other.card.rank == JACK and other.taken]
    if sweeps and move.card.rank != JACK:
        yield values.KeepsJack(sweeps[0].card)


def _discard(outcome: Outcome, moves: list[Move]) -> Iterator[Reason]:
    card = outcome.move.card
    if outcome.follow_up:
        yield values.SetsUpCapture(outcome.follow_up, card)
    if not outcome.move.taken and card not in outcome.of_value:
        spare = Cards.of(move.card for move in moves if not move.taken)
        if kept := spare & outcome.of_value:
            yield values.KeepsValue(kept)


def _table_left(outcome: Outcome, rivals: list[Outcome]) -> Reason | None:
    if _is_least(outcome.value_takers, [rival.value_takers for rival in rivals]):
        return values.ShieldsValue(outcome.value_takers)
    if _is_least(outcome.capturers, [rival.capturers for rival in rivals]):
        return values.LeavesFewCaptures(outcome.capturers)
    return None


def _is_least(own: int, everyones: list[int]) -> bool:
    return own == min(everyones) < max(everyones)


def _ending(outcome: Outcome, rivals: list[Outcome]) -> Iterator[Reason]:
    swept = outcome.ending.swept
    if swept and outcome.captures_last and not all(rival.captures_last for rival in rivals):
        yield values.WinsLastCapture(swept)
    yield values.ExactMargin(round(final_margin(outcome.ending, outcome.view.seat)), outcome.line)
