"""A side's margin in a round, split by where the points come from."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

from game.rules.board import Board
from game.rules.scoring import MOST_CLUBS, card_points


class Part(StrEnum):
    OWN_SURS = "own_surs"
    THEIR_SURS = "their_surs"
    CLUBS = "clubs"
    CARD_POINTS = "card_points"


class Parts(NamedTuple):
    """For the whole round, with what is scored already. "Their" is the other sides' average."""

    own_surs: float
    their_surs: float  # Negative, as it counts against the side.
    clubs: float
    card_points: float

    @property
    def total(self) -> float:
        return sum(self)

    def minus(self, other: Parts) -> Parts:
        return Parts(*(ours - theirs for ours, theirs in zip(self, other, strict=True)))

    def of(self, part: Part) -> float:
        return self[self._fields.index(part)]


def final_parts(board: Board, seat: int) -> Parts:
    """The parts of the seat's margin in a finished round."""
    side, scores = board.rules.side_of(seat), board.result().scores

    def theirs(figures: Sequence[int]) -> float:
        return fmean([*figures[:side], *figures[side + 1 :]])

    clubs = [MOST_CLUBS * score.has_clubs_bonus for score in scores]
    points = [card_points(pile) for pile in board.piles]
    return Parts(
        board.sur_points[side],
        0 - theirs(board.sur_points),
        clubs[side] - theirs(clubs),
        points[side] - theirs(points),
    )
