"""Forecasts in a two-player last deal, where best play decides how the round ends."""

from functools import reduce

from game.bots.forecast import Forecast, Reply
from game.bots.kinds import restated, stand_ins
from game.bots.parts import final_parts
from game.bots.solver import LastDeal
from game.rules.board import Board
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.view import View


def forecasts(view: View, deal: LastDeal) -> dict[Move, Forecast]:
    """For each legal move. Of moves that are alike only one is played out."""
    found: dict[Move, Forecast] = {}
    for move, stand_in in stand_ins(view.legal_moves()).items():
        if move == stand_in:
            found[move] = _forecast(view, move, tuple(deal.line(view, move)))
        else:
            line = tuple(map(restated(view, stand_in, move), found[stand_in].line))
            found[move] = _with_line(found[stand_in], line)
    return found


def _forecast(view: View, move: Move, line: tuple[Move, ...]) -> Forecast:
    end = reduce(Board.play, [move, *line], view.board)
    win = float(end.result().ranking[0] == view.seat)
    return _with_line(Forecast(final_parts(end, view.seat), win, _match_win(end, view.seat)), line)


def _with_line(forecast: Forecast, line: tuple[Move, ...]) -> Forecast:
    answer = line[1] if len(line) > 1 else None
    replies = (Reply(reply, Cards(reply.card.bit), 1, forecast.parts, answer) for reply in line[:1])
    return forecast._replace(replies=tuple(replies), line=line)


def _match_win(end: Board, seat: int) -> float | None:
    if end.rules.target is None:
        return None
    # Imported here so that NumPy loads only in a process that needs it.
    from game.bots.search.chances import match_win_after

    return match_win_after(end, seat)
