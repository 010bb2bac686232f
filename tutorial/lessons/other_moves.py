"""The answer to a legal move that is not the one being taught. It is not played, nor praised."""

from django.utils.translation import gettext as _

from game.coach.aftermath import Aftermath
from game.rules.cards import CLUBS
from game.rules.moves import Move
from game.rules.scoring import POINT_CARDS, card_points
from game.rules.view import View
from game.table.picking import Pick
from game.wording.names import rank_name
from game.wording.numbers import points
from game.wording.sentences import paragraph, say


def steer(view: View, chosen: Move, taught: Move, *, picks_all: bool = True) -> Pick:
    """Picks the taught move for the learner to confirm, or without `picks_all` only its card."""
    offered = taught if picks_all else Move(taught.card)
    free = (
        _("In a game you may take any set.")
        if chosen.card == taught.card
        else _("In a game you may play any card.")
    )
    instead = (
        _("This time take {taken} with {card}; they are picked for you.")
        if offered.taken
        else _("This time play {card}; it is picked for you.")
    )
    why = drawback(view, chosen, taught) if chosen in view.legal_moves() else None
    message = paragraph(why or free, say(instead, card=offered.card, taken=offered.taken))
    selected = tuple(map(str, offered.cards))
    return Pick(message=message, selected=selected, is_proposal=True, marked=offered.cards)


def drawback(view: View, chosen: Move, taught: Move) -> str | None:
    """The most that `chosen` gives up, where the cards show it without a search."""
    board, missed = view.board, taught.taken - chosen.taken
    if (sur := board.sur_for(taught)) > board.sur_for(chosen):
        return say(_("That is allowed, but you miss a sur worth {points}."), points=points(sur))
    if card_points(taught.taken) > card_points(chosen.taken):
        sentence = _("That is allowed, but it leaves points on the table: {cards}.")
        return say(sentence, cards=missed & POINT_CARDS)
    if (threat := Aftermath(view, chosen).sur_makers) and not Aftermath(view, taught).sur_makers:
        sentence = _("That is allowed, but then any {rank} gives your opponent a sur.")
        return say(sentence, rank=rank_name(next(iter(threat)).rank))
    if len(taught.taken & CLUBS) > len(chosen.taken & CLUBS):
        return say(_("That is allowed, but it wins you fewer clubs."))
    return None
