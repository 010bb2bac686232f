"""Cards and suits as they are written inside a sentence."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import override

from game.rules.cards import ACE, JACK, RANK_LETTERS, Card, Suit
from game.wording.caching import cached_by_language
from game.wording.names import card_name, rank_name, suit_name
from game.wording.numbers import is_persian


@cached_by_language
def inline_card(card: Card) -> SafeString:
    is_spelt_out = is_persian() or ACE < card.rank < JACK
    written = _rank(card.rank) if is_spelt_out else RANK_LETTERS[card.rank - 1]
    return _chip(card.suit, card_name(card), written)


def inline_name(card: Card) -> SafeString:
    """A card's name in words, for where its sign would give the answer away."""
    return format_html(_("{rank} of {suit}"), rank=_rank(card.rank), suit=suit_name(card.suit))


def inline_suit(suit: Suit) -> SafeString:
    return _chip(suit, suit_name(suit), suit_name(suit))


@cached_by_language
def suit_sign(suit: Suit) -> SafeString:
    return _chip(suit, suit_name(suit), "")


@cache
def sprite_url() -> str:
    return static("img/cards.svg")


def _rank(rank: int) -> str:
    """A number brings its other digits, which the reader's choice of corners may show instead."""
    if not ACE < rank < JACK:
        return rank_name(rank)
    with override("en" if is_persian() else "fa"):
        other = rank_name(rank)
    return format_html('<span data-digits="{}"><span>{}</span></span>', other, rank_name(rank))


def _chip(suit: Suit, spoken: str, written: str) -> SafeString:
    return format_html(
        '<bdi class="chip suit-{0}" role="img" aria-label="{1}">'
        '{2}<svg viewBox="0 0 10 10"><use href="{3}#{0}"/></svg></bdi>',
        suit.letter,
        spoken,
        written,
        sprite_url(),
    )
