"""What cards, players and lines of the score sheet are called."""

from collections.abc import Callable
from functools import cache, partial

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.rules.cards import ACE, JACK, KING, QUEEN, Card, Suit
from game.rules.scoring import Item
from game.wording.caching import cached_by_language
from game.wording.numbers import digits
from game.wording.reading.names import likeness


@cached_by_language
def suit_name(suit: Suit) -> str:
    return (_("clubs"), _("diamonds"), _("hearts"), _("spades"))[suit]


def rank_name(rank: int) -> str:
    words = {ACE: _("ace"), JACK: _("jack"), QUEEN: _("queen"), KING: _("king")}
    return words.get(rank) or digits(rank)


@cached_by_language
def card_name(card: Card) -> str:
    return _("{rank} of {suit}").format(rank=rank_name(card.rank), suit=suit_name(card.suit))


def item_name(item: Item) -> str:
    return {
        Item.CLUBS: _("Clubs bonus"),
        Item.TEN_OF_DIAMONDS: _("10 of diamonds"),
        Item.TWO_OF_CLUBS: _("2 of clubs"),
        Item.ACES: _("Aces"),
        Item.JACKS: _("Jacks"),
        Item.SURS: _("Surs"),
    }[item]


def isolated(name: str) -> str:
    """A name in either direction, kept from reordering the sentence around it."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def player_name(side: int) -> str:
    return _("Player {number}").format(number=digits(side + 1))


def likenesses(naming: Callable[[], str]) -> set[str]:
    """Of one of our own names in every language, since people at one table may read either."""
    return {likeness(translation.override(code)(naming)()) for code, _name in settings.LANGUAGES}


@cache
def player_likenesses(number: int) -> frozenset[str]:
    """Kept, since a list of score sheets asks for every player's."""
    return frozenset(likenesses(partial(player_name, number)))


def place_name(place: int) -> str:
    """First to fourth, from 0."""
    return (
        pgettext("place", "1st"),
        pgettext("place", "2nd"),
        pgettext("place", "3rd"),
        pgettext("place", "4th"),
    )[place]
