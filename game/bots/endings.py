"""Forecasts in a two-player last deal, where best play decides how the round ends."""

from functools import reduce

from game.bots import solver
from game.bots.forecast import Forecast, Reply
from game.bots.parts import final_parts
from game.rules.board import Board, View
from game.rules.cards import Cards
from game.rules.moves import Move


def forecasts(view: View) -> dict[Move, Forecast]:
    return {move: _forecast(view, move, line) for move, line in solver.best_lines(view).items()}


def _forecast(view: View, move: Move, line: list[Move]) -> Forecast:
    end = reduce(Board.play, [move, *line], view.board)
    parts = final_parts(end, view.seat)
    win = float(end.result().ranking[0] == view.seat)
    answer = line[1] if len(line) > 1 else None
    replies = tuple(Reply(reply, Cards(reply.card.bit), 1, parts, answer) for reply in line[:1])
    return Forecast(parts, win, _match_win(end, view.seat), replies)


def _match_win(end: Board, seat: int) -> float | None:
    if end.rules.target is None:
        return None
    # Imported here so that NumPy loads only in a process that needs it.
    from game.bots.search.chances import match_win_after

    return match_win_after(end, seat)
