"""Many positions at the same turn of a round, as arrays. Tests hold them equal to `Board`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.bots.clubs_race import club_stake, clubs_margin, possible_winners
from game.bots.search.arrays import Floats, Ints, ints, snap
from game.bots.search.captures import captures
from game.rules.board import Board
from game.rules.cards import ALL_CARDS, CLUBS, JACKS, QUEENS, Cards
from game.rules.moves import Move
from game.rules.ruleset import HAND_SIZE, Rules
from game.rules.scoring import PRIZES, card_points
from game.rules.surs import sur_earned

NOBODY = -1


class Stage(NamedTuple):
    """What a batch of positions has in common."""

    rules: Rules
    scores_before: tuple[int, ...]
    deal: int
    made: int  # Moves made in this deal. After the last, the next hands are not yet dealt.

    @staticmethod
    def of(board: Board) -> Stage:
        made = board.turn - (board.deal - 1) * board.rules.moves_in_a_deal
        return Stage(board.rules, board.scores_before, board.deal, made)

    @property
    def mover(self) -> int:
        return self.made % self.rules.players

    @property
    def ends_deal(self) -> bool:
        return self.made == self.rules.moves_in_a_deal

    @property
    def ends_round(self) -> bool:
        return self.ends_deal and self.deal == self.rules.deals

    def hand_size(self, seat: int) -> int:
        return HAND_SIZE - len(range(seat, self.made, self.rules.players))

    def sur_points(self, seat: int) -> tuple[int, int]:
        """What a sur and a jack sur would earn on the seat's next move."""
        deal = self.deal + (self.hand_size(seat) == 0)
        score = self.scores_before[self.rules.side_of(seat)]
        return _sur_points(self.rules, deal >= self.rules.deals, score)


class PositionBatch(NamedTuple):
    """The last axis of each array runs over the positions."""

    stage: Stage
    table: Ints
    unplayed: Ints
    capturer: Ints
    hands: Ints  # By seat; empty where a hand is not known.
    clubs: Ints  # By side, as are the rest.
    pile_sizes: Ints
    points: Floats
    surs: Floats

    @staticmethod
    def of(board: Board, hands: Sequence[Cards]) -> PositionBatch:
        return PositionBatch(
            Stage.of(board),
            ints([board.table.mask]),
            ints([(ALL_CARDS - board.seen).mask]),
            ints([NOBODY if board.last_capturer is None else board.last_capturer]),
            np.array([[hand.mask] for hand in hands], np.int64),
            np.array([[len(pile & CLUBS)] for pile in board.piles], np.int64),
            np.array([[len(pile)] for pile in board.piles], np.int64),
            np.array([[card_points(pile)] for pile in board.piles], np.float32),
            np.array([[points] for points in board.sur_points], np.float32),
        )

    @property
    def size(self) -> int:
        return len(self.table)

    def pick(self, rows: Ints) -> PositionBatch:
        arrays: tuple[NDArray[Any], ...] = self[1:]
        return PositionBatch(self.stage, *(array.take(rows, axis=-1) for array in arrays))

    def dealt(self, hands: Ints) -> PositionBatch:
        return self._replace(
            stage=self.stage._replace(deal=self.stage.deal + 1, made=0), hands=hands
        )

    def moves(self) -> tuple[Ints, Ints, Ints]:
        """The mover's moves in each position: its row, the card played and the cards taken."""
        size = self.stage.hand_size(self.stage.mover)
        left = self.hands[self.stage.mover].copy()
        cards = np.empty((self.size, size), np.int64)
        for place in range(size):
            cards[:, place] = lowest = left & -left
            left ^= lowest
        plays, taken = captures(cards.ravel(), np.repeat(self.table, size))
        return plays // size, cards.take(plays), taken

    def after(self, rows: Ints, cards: Ints, taken: Ints) -> PositionBatch:
        """The positions that follow from a move in each of `rows`."""
        stage, table, unplayed, capturer, hands, clubs, sizes, points, surs = self.pick(rows)
        side = stage.rules.side_of(stage.mover)
        earned = sur_points(stage, cards, taken, table)
        if stage.rules.surs_cancel:
            for other in set(range(stage.rules.sides)) - {side}:
                cancelled = np.minimum(surs[other], earned)
                surs[other] -= cancelled
                earned -= cancelled
        surs[side] += earned
        captured = taken != 0
        won = (taken | cards) * captured
        table = (table | cards) ^ won
        capturer[captured] = side
        clubs[side] += np.bitwise_count(won & CLUBS.mask)
        sizes[side] += np.bitwise_count(won)
        points[side] += points_of(won)
        hands[stage.mover] &= ~cards
        stage = stage._replace(made=stage.made + 1)
        if stage.ends_round:
            swept = table * (capturer == np.arange(stage.rules.sides)[:, None])
            clubs += np.bitwise_count(swept & CLUBS.mask)
            sizes += np.bitwise_count(swept)
            points += points_of(swept)
            table ^= swept.sum(axis=0)
        unplayed ^= cards
        return PositionBatch(stage, table, unplayed, capturer, hands, clubs, sizes, points, surs)

    def after_moves(self, moves: Sequence[Move]) -> PositionBatch:
        """The positions that follow from each of `moves` in the first position."""
        cards, taken = ints(m.card.bit for m in moves), ints(m.taken.mask for m in moves)
        return self.after(np.zeros_like(cards), cards, taken)

    def margin(self, seat: int) -> Floats:
        """The seat's lead over the other sides' average, with the clubs bonus at its odds."""
        side, sides = self.stage.rules.side_of(seat), self.stage.rules.sides
        totals = self.points + self.surs
        lead: Floats = (totals[side] * sides - totals.sum(axis=0)) / (sides - 1)
        lead += self.clubs_race(seat)[0]
        return lead

    def parts(self, seat: int) -> Floats:
        """That margin in a row for each `Part`."""
        side, others = self.stage.rules.side_of(seat), self.stage.rules.sides - 1
        surs, points = self.surs[side], self.points[side]
        their_surs = (surs - self.surs.sum(axis=0)) / others
        point_lead = points + (points - self.points.sum(axis=0)) / others
        return np.array([surs, their_surs, self.clubs_race(seat)[0], point_lead])

    def points_in_play(self) -> Floats:
        return points_of(self.table | self.unplayed)

    def clubs_race(self, seat: int) -> Floats:
        """By row: the seat's expected margin from clubs, what a club adds, and 1 if undecided."""
        sides = self.stage.rules.sides
        code: Ints = self.clubs[seat % sides]
        for step in range(1, sides):
            code = code * (len(CLUBS) + 1) + self.clubs[(seat + step) % sides]
        return _clubs_table(sides).take(code, axis=1)


def points_of(masks: Ints) -> Floats:
    points = np.zeros(masks.shape, np.uint8)
    for prized, each in PRIZES.values():
        points += each * np.bitwise_count(masks & prized.mask)
    return points.astype(np.float32)


def sur_points(stage: Stage, cards: Ints, taken: Ints, tables: Ints) -> Floats:
    earned = np.zeros(len(cards), np.float32)
    cleared = np.flatnonzero((taken == tables) & (taken != 0))
    plain, by_jack = stage.sur_points(stage.mover)
    prey = taken[cleared]
    lone_jack = (np.bitwise_count(prey) == 1) & (prey & JACKS.mask != 0)
    earned[cleared] = np.where(cards[cleared] & JACKS.mask, by_jack * lone_jack, plain)
    return earned


@lru_cache(maxsize=256)
def _sur_points(rules: Rules, last_deal: bool, score: int) -> tuple[int, int]:
    def on_its_twin(rank: Cards) -> int:
        card, twin, *_ = rank
        table = Cards.of([twin])
        return sur_earned(Move(card, table), table, rules, last_deal=last_deal, score_before=score)

    return on_its_twin(QUEENS), on_its_twin(JACKS)


@cache
def _clubs_table(sides: int) -> Floats:
    table = np.zeros((3, (len(CLUBS) + 1) ** sides), np.float32)
    for code, counts in enumerate(product(range(len(CLUBS) + 1), repeat=sides)):
        if sum(counts) <= len(CLUBS):
            is_open = len(possible_winners(counts)) > 1
            table[:, code] = clubs_margin(counts), club_stake(counts), is_open
    return snap(table, 256)
