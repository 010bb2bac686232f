"""A position that is answered with moves. In a last deal, a right one meets the best defence."""

from collections.abc import Container
from functools import reduce
from typing import NamedTuple

from game.bots import solver
from game.rules.board import Board
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.view import View
from game.serving.searching import analysis_of

#: Both sides' moves, from some position on.
Line = tuple[Move, ...]


class Advance(NamedTuple):
    #: The move, and any reply to it.
    moves: Line
    #: None while there is more to play.
    is_right: bool | None


def advance(view: View, move: Move, accepted: Container[Move]) -> Advance:
    """It searches only for the reply to a right move in a last deal."""
    is_right = move in accepted
    if not (is_right and solver.sees_every_card(view) and analysis_of(view).is_exact):
        return Advance((move,), is_right)
    moves = best_line(view, move)[:2]
    return Advance(moves, True if view_after(view, moves).board.is_over else None)


def best_line(view: View, move: Move) -> Line:
    """The move, and in a last deal that can be solved, both players' best moves to its end."""
    return (move, *analysis_of(view).option(move).line)


def view_after(start: View, line: Line) -> View:
    """From the same seat."""
    hand = start.hand - Cards.of(move.card for move in line)
    return View(reduce(Board.play, line, start.board), start.seat, hand)
