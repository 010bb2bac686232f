"""From the cards that a player taps to a move, or to what to tell them."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.rules.cards import NO_CARDS, Cards
from game.rules.moves import Move
from game.rules.view import View
from game.wording.reading.picked_moves import read_move
from game.wording.sentences import say


@dataclass(frozen=True)
class Pick:
    """Either a `move` to make, or a `message` with the cards to leave `selected`."""

    move: Move | None = None
    message: str = ""
    selected: tuple[str, ...] = ()
    #: Whether the message is advice, not a refusal.
    is_proposal: bool = False
    marked: Cards = NO_CARDS
    #: The move that the tutor has warned of, which is played if it is sent again.
    warned: Move | None = None


def read_pick(data: QueryDict, view: View) -> Pick:
    played, taken = data.getlist("card"), data.getlist("take")
    read = read_move(played, taken, view.hand, view.board.table, complete=True)
    if isinstance(read, Move):
        return Pick(read, selected=(*played, *taken))
    if read.proposal:
        return _proposal(read.proposal)
    return Pick(message=read.message, selected=(*played, *taken))


def read_as_tapped(data: QueryDict, view: View) -> Pick:
    """As with real cards: nothing is added to the pick, and its move may be one that is refused."""
    played, taken = data.getlist("card"), data.getlist("take")
    read = read_move(played, taken, view.hand, view.board.table, complete=False)
    if isinstance(read, Move):
        return Pick(read)
    if read.move and read.move.card in view.hand and read.move.taken <= view.board.table:
        return Pick(read.move)
    return Pick(message=read.message, selected=(*played, *taken))


def _proposal(move: Move) -> Pick:
    sentence = _("{card} can take in more than one way. We picked {taken}: confirm, or change it.")
    message = say(sentence, card=move.card, taken=move.taken)
    return Pick(message=message, selected=tuple(map(str, move.cards)), is_proposal=True)
