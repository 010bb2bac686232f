"""From the cards that a player tapped to a legal move, or to why they make none."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules.cards import DECK, Card, Cards
from game.rules.moves import Move, captures, refusal
from game.rules.refusals import NotInHand
from game.wording.moves import why_refused

_CARD_NAMES = frozenset(map(str, DECK))


@dataclass(frozen=True)
class RefusedPick:
    message: str
    #: The illegal move that the cards spell, if they spell one.
    move: Move | None = None
    #: One way to complete a card that was picked alone and has several captures.
    proposal: Move | None = None


def read_move(
    played: Collection[str], taken: Collection[str], hand: Cards, table: Cards, *, complete: bool
) -> Move | RefusedPick:
    """With `complete`, a card picked alone makes its capture, provided that it has only one."""
    if not {*played, *taken} <= _CARD_NAMES:
        return _not_shown()
    if not played:
        return RefusedPick(_("First pick a card from your hand."))
    card, *others = {Card.parse(name) for name in played}
    if others:
        return RefusedPick(_("Pick one card from your hand."))
    move = Move(card, Cards.of(map(Card.parse, taken)))
    reason = refusal(move, table) if card in hand else NotInHand(card)
    if reason is None:
        return move
    options = captures(card, table) if complete and card in hand and not taken else []
    proposal = Move(card, options[0]) if options else None
    if proposal and len(options) == 1:
        return proposal
    return RefusedPick(why_refused(reason, move), move, proposal)


def read_taps(
    tapped: Collection[str], hand: Cards, table: Cards, *, complete: bool
) -> Move | RefusedPick:
    """`read_move`, for a form that sends the hand's and the table's cards in one field."""
    played = set(tapped) & set(map(str, hand))
    taken = set(tapped) & set(map(str, table))
    if set(tapped) != played | taken:
        return _not_shown()
    return read_move(played, taken, hand, table, complete=complete)


def _not_shown() -> RefusedPick:
    return RefusedPick(_("Pick only from the cards that are shown."))
