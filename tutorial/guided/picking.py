"""The cards that were tapped, with nothing added to them."""

from django.http import QueryDict

from game.rules.moves import Move
from game.rules.view import View
from game.table.picking import Pick
from game.wording.reading.picked_moves import read_move


def picked_move(form: QueryDict, view: View) -> Move | Pick:
    """A move that could be made with real cards, legal or not, or else what is lacking."""
    played, taken = form.getlist("card"), form.getlist("take")
    read = read_move(played, taken, view.hand, view.board.table, complete=False)
    if isinstance(read, Move):
        return read
    if read.move and read.move.card in view.hand and read.move.taken <= view.board.table:
        return read.move
    return Pick(message=read.message, selected=(*played, *taken))
