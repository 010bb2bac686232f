"""A position's worth at a glance, without search."""

from collections.abc import Sequence

import numpy as np

from game.bots.search.arrays import Floats, ints
from game.bots.search.features import seat_features
from game.bots.search.network import Model, activations
from game.bots.search.positions import PositionBatch
from game.bots.search.reading import even_odds
from game.rules.board import Board
from game.rules.cards import NO_CARDS, Cards
from game.rules.scoring import MOST_CLUBS

# Batches of this size stay in the processor's cache, and bound the memory used.
BATCH = 768


def estimate(model: Model, positions: PositionBatch, odds: Floats, seat: int) -> Floats:
    """The seat's expected final margin in each position."""
    margin: Floats = estimate_parts(model, positions, odds, seat).sum(axis=0)
    return margin


def estimate_parts(model: Model, positions: PositionBatch, odds: Floats, seat: int) -> Floats:
    """That margin in a row for each `Part`."""
    parts = positions.parts(seat)
    if positions.stage.ends_round:
        return parts
    can_change = changeable_parts(positions, seat)
    for start in range(0, positions.size, BATCH):
        rows = slice(start, start + BATCH)
        batch = positions.pick(np.arange(positions.size)[rows])
        to_come = activations(model.value, seat_features(batch, odds[..., rows], seat))[-1]
        parts[:, rows] += to_come * can_change[:, rows]
    return _within_bounds(parts, positions, seat)


def _within_bounds(parts: Floats, positions: PositionBatch, seat: int) -> Floats:
    """Near what the rules allow at most, a network may overshoot a little."""
    rules = positions.stage.rules
    own, theirs = (0, 0) if rules.surs_cancel else positions.parts(seat)[:2]
    parts[0], parts[1] = np.maximum(parts[0], own), np.minimum(parts[1], theirs)
    parts[2] = parts[2].clip(-MOST_CLUBS / (rules.sides - 1), MOST_CLUBS)
    return parts


def changeable_parts(positions: PositionBatch, seat: int) -> Floats:
    """By part, 0 where it is settled, so that the network's noise never stands for a cause."""
    stage, rules = positions.stage, positions.stage.rules
    side = rules.side_of(seat)
    earners = {rules.side_of(each) for each in range(rules.players) if stage.sur_points(each)[0]}
    cancellable = (positions.surs > 0) * (rules.surs_cancel and bool(earners))
    own = cancellable[side] | (side in earners)
    theirs = np.delete(cancellable, side, axis=0).any(axis=0) | bool(earners - {side})
    clubs, points = positions.clubs_race(seat)[2], positions.points_in_play() > 0
    return np.array([own, theirs, clubs, points], np.float32)


def hand_values(model: Model, board: Board, seat: int, hands: Sequence[Cards]) -> list[float]:
    masks = ints(hand.mask for hand in hands)
    nobodys = PositionBatch.of(board, [NO_CARDS] * board.rules.players)
    positions = nobodys.pick(np.zeros_like(masks))
    positions.hands[seat] = masks
    values: list[float] = estimate(model, positions, even_odds(positions), seat).tolist()
    return values
