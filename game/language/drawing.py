"""Cards as markup: full size, and small enough for a sentence."""

from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.language.names import card_name, rank_name, suit_name
from game.language.numbers import digits
from game.rules.cards import ACE, RANK_LETTERS, Card, Suit


def card_face(card: Card) -> SafeString:
    return _card_face(card, get_language())


def inline_card(card: Card) -> SafeString:
    return _inline_card(card, get_language())


def inline_suit(suit: Suit) -> SafeString:
    return _chip(suit, suit_name(suit), suit_name(suit))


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
    # Letters stay Latin, as on the decks that people will meet.
    is_lettered = card.rank == ACE or not card.is_number
    return format_html(
        '<svg class="card suit-{}" viewBox="0 0 100 140" role="img" aria-label="{}">'
        '<use href="{}#{}"/><text x="29" y="38">{}</text></svg>',
        card.suit.letter,
        card_name(card),
        _sprite(),
        str(card),
        RANK_LETTERS[card.rank - 1] if is_lettered else digits(card.rank),
    )


@cache
def _inline_card(card: Card, language: str) -> SafeString:
    return _chip(card.suit, card_name(card), rank_name(card.rank))


def _chip(suit: Suit, spoken: str, written: str) -> SafeString:
    return format_html(
        '<bdi class="chip suit-{0}" role="img" aria-label="{1}">'
        '{2}<svg viewBox="0 0 10 10"><use href="{3}#{0}"/></svg></bdi>',
        suit.letter,
        spoken,
        written,
        _sprite(),
    )
