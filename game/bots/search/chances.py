"""The chances of winning the round and the match, from a position's forecast parts."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.bots.search.arrays import Floats, snap
from game.bots.search.network import FINE_STEPS, Model, Network, activations, model_for
from game.bots.search.positions import PositionBatch, Stage
from game.rules.board import Board
from game.rules.cards import NO_CARDS
from game.rules.scoring import BASE_POINTS, MOST_CLUBS
from game.rules.surs import SUR

# Stands for a sur limit that no match reaches.
OUT_OF_REACH = 1 << 22

_LOG_ODDS_STEPS = 1024
_SUREST = 10 * _LOG_ODDS_STEPS
_LOGISTIC = snap(
    (1 / (1 + np.exp(np.arange(_SUREST, -_SUREST - 1, -1) / _LOG_ODDS_STEPS))).astype(np.float32),
    1 << 14,
)


class Shortfall(NamedTuple):
    """By side and position, the points that each side lacks as a round of a match begins."""

    to_target: Floats
    to_limit: Floats

    @staticmethod
    def of(stage: Stage) -> Shortfall:
        scores = np.array(stage.scores_before, np.float32)[:, None]
        marks = stage.rules.target, stage.rules.sur_limit
        return Shortfall(*(min(mark or OUT_OF_REACH, OUT_OF_REACH) - scores for mark in marks))


class Outlook(NamedTuple):
    """Positions with their forecast, from one seat. Sides are counted from its own."""

    positions: PositionBatch
    seat: int
    totals: Floats  # Each side's expected total in the round.
    rows: list[Floats]  # What both networks are told.

    @staticmethod
    def of(positions: PositionBatch, parts: Floats, seat: int) -> Outlook:
        stage, sides = positions.stage, positions.stage.rules.sides
        so_far = np.array([positions.margin(seat + step) for step in range(sides)])
        margins = so_far - (parts.sum(axis=0) - so_far[0]) / (sides - 1)
        margins[0] = parts.sum(axis=0)
        everyones = BASE_POINTS + parts[0] - parts[1] * (sides - 1)
        totals = (everyones + margins * (sides - 1)) / sides
        if stage.ends_round:
            totals = np.rint(totals)
        stage_column = _stage_column(stage, seat)
        leads = (totals[0] - totals[1:]) / 8
        sizes = _own_first(positions.pile_sizes, seat)
        rows = [
            np.repeat(stage_column, positions.size, axis=1),
            leads,
            stage_column[: stage.rules.deals] * leads.min(axis=0),
            (parts - positions.parts(seat)) / SUR,
            parts[2:3] / MOST_CLUBS,
            (sizes[0] - sizes[1:]) / 16,
            _own_first(positions.clubs, seat) / 8,
            _own_first(positions.surs, seat) * (stage.rules.surs_cancel / 8),
            positions.points_in_play()[None] / 8,
        ]
        return Outlook(positions, seat, totals, rows)

    def round_features(self) -> Floats:
        return _as_inputs(self.rows)

    def match_features(self, shortfall: Shortfall) -> Floats:
        to_target, to_limit = (_own_first(each, self.seat) - self.totals for each in shortfall)
        leads = to_target[1:] - to_target[0]
        # A lead counts for less the more there is still to play, as a random walk spreads.
        spread = np.sqrt(np.maximum(to_target.min(axis=0), 0) + BASE_POINTS)
        rows = [*self.rows, (leads / spread / 2).clip(-6, 6), 4 / spread[None]]
        for lacking in (to_target, to_limit):
            rows += [((lacking - 0.5) / width).clip(-1, 1) for width in (0.5, 4, 16, 48)]
        return _as_inputs(rows)

    def round_win(self, model: Model) -> Floats:
        if self.positions.stage.ends_round:
            return self._ranks_first().astype(np.float32)
        return _chance(model.round_win, self.round_features())

    def match_win(self, model: Model, shortfall: Shortfall) -> Floats:
        chance = _chance(model.match_win, self.match_features(shortfall))
        if self.positions.stage.ends_round:
            winners = match_winners(_own_first(shortfall.to_target, self.seat) - self.totals)
            np.copyto(chance, winners[0], where=winners.any(axis=0))
        return chance

    def _ranks_first(self) -> NDArray[np.bool_]:
        positions = self.positions
        sides = np.arange(positions.stage.rules.sides)[:, None]
        earlier = np.broadcast_to(-sides, self.totals.shape)
        tie_breaks = earlier, positions.capturer == sides, positions.surs, positions.pile_sizes
        merits = [*(_own_first(merit, self.seat) for merit in tie_breaks), self.totals]
        is_first: NDArray[np.bool_] = np.lexsort(merits, axis=0)[-1] == 0
        return is_first


def match_win_after(end: Board, seat: int) -> float:
    """The seat's chance in the match, once a round has ended on this board."""
    positions = PositionBatch.of(end, [NO_CARDS] * end.rules.players)
    outlook = Outlook.of(positions, positions.parts(seat), seat)
    return float(outlook.match_win(model_for(end.rules), Shortfall.of(positions.stage))[0])


def match_winners(to_target: Floats) -> NDArray[np.bool_]:
    """By side and match, whether it has won."""
    leaders = to_target == to_target.min(axis=0)
    winners: NDArray[np.bool_] = leaders & (to_target <= 0) & (leaders.sum(axis=0) == 1)
    return winners


def logistic(log_odds: Floats) -> Floats:
    """By table, since processors differ in the last digits of an exponential."""
    return _LOGISTIC.take(np.rint(log_odds * _LOG_ODDS_STEPS).astype(int) + _SUREST, mode="clip")


def _chance(network: Network, inputs: Floats) -> Floats:
    return logistic(activations(network, inputs)[-1][0])


def _own_first(by_side: NDArray[np.generic], seat: int) -> Floats:
    side = seat % len(by_side)
    return np.concatenate([by_side[side:], by_side[:side]], dtype=np.float32)


def _as_inputs(rows: list[Floats]) -> Floats:
    return snap(np.concatenate(rows, dtype=np.float64), FINE_STEPS)


@lru_cache(maxsize=1024)
def _stage_column(stage: Stage, seat: int) -> Floats:
    rules = stage.rules
    facts = [
        *(stage.deal == deal + 1 for deal in range(rules.deals)),
        *(seat == place for place in range(rules.players)),
        *(stage.sur_points((seat + step) % rules.players)[0] == 0 for step in range(rules.sides)),
        stage.made / rules.moves_in_a_deal,
        stage.ends_deal,
        stage.ends_round,
        rules.last_deal_sur,
        rules.jack_sur,
        rules.surs_cancel,
    ]
    return np.array(facts, np.float32)[:, None]
