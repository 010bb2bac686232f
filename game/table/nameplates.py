"""What is shown of a seat, and of its side's pile."""

from dataclasses import dataclass

from game.rules.board import Board
from game.rules.cards import CLUBS
from game.rules.scoring import score_so_far
from game.rules.surs import SUR, is_past_limit
from game.table.sitters import Sitter


@dataclass(frozen=True)
class PileCount:
    points: int
    clubs: int
    #: A jack sur lies in the pile as two.
    surs: int
    is_past_sur_limit: bool

    @staticmethod
    def of(board: Board, side: int) -> "PileCount":
        pile, sur_points = board.piles[side], board.sur_points[side]
        return PileCount(
            score_so_far(pile, sur_points).total,
            len(pile & CLUBS),
            sur_points // SUR,
            is_past_limit(board.scores_before[side], board.rules),
        )


@dataclass(frozen=True)
class Nameplate:
    sitter: Sitter
    hand_size: int
    is_dealer: bool
    is_to_move: bool
    #: Partners have one pile. The second of them shows only whose partner they are.
    partner_note: str = ""
    pile_size: int = 0
    count: PileCount | None = None
