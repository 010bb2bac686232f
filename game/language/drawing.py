"""Cards as markup: full size, and small enough for a sentence."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, override

from game.language.names import card_name, rank_name, suit_name
from game.language.numbers import is_persian
from game.rules.cards import ACE, JACK, RANK_LETTERS, Card, Suit


def card_face(card: Card) -> SafeString:
    return _card_face(card, get_language())


def inline_card(card: Card) -> SafeString:
    return _inline_card(card, get_language())


def inline_suit(suit: Suit) -> SafeString:
    return _chip(suit, suit_name(suit), suit_name(suit))


def suit_sign(suit: Suit) -> SafeString:
    return _chip(suit, suit_name(suit), "")


def rank_face(rank: int) -> SafeString:
    """A card whose suit was not given."""
    return format_html(
        '<svg class="card suitless" viewBox="0 0 100 140" role="img" aria-label="{}">{}</svg>',
        rank_name(rank),
        _index(rank),
    )


def card_back() -> SafeString:
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" aria-hidden="true"><use href="{}#back"/></svg>',
        _sprite(),
    )


@cache
def _sprite() -> str:
    return static("img/cards.svg")


@cache
def _card_face(card: Card, language: str) -> SafeString:
    return format_html(
        '<svg class="card suit-{}" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/>{}</svg>',
        card.suit.letter,
        card_name(card),
        _sprite(),
        str(card),
        _index(card.rank),
    )


def _index(rank: int) -> SafeString:
    """The corner in both scripts; the reader's choice of indices shows one."""
    is_lettered = rank == ACE or rank >= JACK
    with override("fa"):
        persian = rank_name(rank)
    return format_html(
        '<g class="{}"><text class="fa" x="31" y="38">{}</text>'
        '<text class="latin" x="31" y="38">{}</text></g>',
        "lettered" if is_lettered else "numbered",
        persian,
        RANK_LETTERS[rank - 1] if is_lettered else rank,
    )


@cache
def _inline_card(card: Card, language: str) -> SafeString:
    is_spelt_out = is_persian() or ACE < card.rank < JACK
    written = rank_name(card.rank) if is_spelt_out else RANK_LETTERS[card.rank - 1]
    return _chip(card.suit, card_name(card), written)


def _chip(suit: Suit, spoken: str, written: str) -> SafeString:
    return format_html(
        '<bdi class="chip suit-{0}" role="img" aria-label="{1}">'
        '{2}<svg viewBox="0 0 10 10"><use href="{3}#{0}"/></svg></bdi>',
        suit.letter,
        spoken,
        written,
        _sprite(),
    )
