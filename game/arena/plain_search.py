"""A fixed baseline for two players: solve the deal for each of 64 sampled hands, and average."""

from random import Random

import numpy as np

from game.bots import solver
from game.bots.search.arrays import Floats, count, group_starts, ints
from game.bots.search.captures import NO_RANK, RANK_MASKS, sur_rank
from game.bots.search.positions import PositionBatch
from game.bots.sight import unseen_cards
from game.rules.cards import JACK, Cards
from game.rules.moves import Move
from game.rules.ruleset import HAND_SIZE
from game.rules.view import View

SAMPLES = 64
LEADER = 0


def choose(view: View, rng: Random) -> Move:
    moves = view.legal_moves()
    rng.shuffle(moves)
    if len(moves) == 1:
        return moves[0]
    if solver.sees_every_card(view):
        return max(moves, key=solver.margins(view).__getitem__)
    unseen, opponent = list(unseen_cards(view)), 1 - view.seat
    size = view.board.hand_size(opponent)
    hands = ints(Cards.of(rng.sample(unseen, size)).mask for _ in range(SAMPLES))
    start = PositionBatch.of(view.board, [view.hand, view.hand])

    def average(move: Move) -> float:
        worlds = start.after_moves([move]).pick(np.zeros_like(hands))
        worlds.hands[opponent] = hands
        return float(minimax(worlds).sum(dtype=np.float64)) * (1 if view.seat == LEADER else -1)

    return max(moves, key=average)


def minimax(positions: PositionBatch) -> Floats:
    """The leader's margin with both hands open: alpha-beta's answer, found a ply at a time."""
    if positions.stage.ends_deal:
        return positions.margin(LEADER) + _sur_to_come(positions)
    rows, cards, taken = positions.moves()
    values = minimax(positions.after(rows, cards, taken))
    better = np.maximum if positions.stage.mover == LEADER else np.minimum
    return better.reduceat(values, group_starts(rows))


def _sur_to_come(positions: PositionBatch) -> Floats:
    """What the leader can expect from a sur on the table left, with the next four cards."""
    rank = sur_rank(positions.table)
    copies = count(positions.unplayed & RANK_MASKS[rank - 1]) * (rank != NO_RANK)
    stock = int(positions.unplayed[0]).bit_count()
    lacks = np.ones_like(copies)
    for drawn in range(min(HAND_SIZE, stock)):
        lacks *= 1 - copies / (stock - drawn)
    plain, by_jack = positions.stage.sur_points(LEADER)
    points: Floats = np.where(rank == JACK, by_jack, plain).astype(np.float32)
    points *= 1 - lacks
    return points
