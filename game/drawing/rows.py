"""Rows of cards, to look at or to pick from."""

from collections.abc import Container, Iterable
from functools import cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from game.drawing.faces import card_back, card_face
from game.rules.cards import Card
from game.rules.scoring import CLUBS_MAJORITY
from game.wording.inline_cards import sprite_url, suit_sign

Marked = Container[Card] | None
EMPTY_PLACE = mark_safe('<span class="place"></span>')


def card(shown: Card, mark: str = "") -> SafeString:
    return _place(shown, mark, get_language())


def cards(row: Iterable[Card | None], **marks: Marked) -> SafeString:
    """Each keyword is a mark (taken, wrong, noted) and the cards that bear it."""
    language = get_language()
    return _row(
        _place(each, _marks_on(each, marks), language) if each else EMPTY_PLACE for each in row
    )


def pickable(
    row: Iterable[Card | None],
    name: str,
    picked: Container[str] = (),
    input_type: str = "checkbox",
    **marks: Marked,
) -> SafeString:
    """Cards as a form's checkboxes or radio buttons; `picked` holds their notation."""
    language = get_language()
    return _row(
        _pickable(each, _marks_on(each, marks), name, input_type, str(each) in picked, language)
        if each
        else EMPTY_PLACE
        for each in row
    )


def suit(of: Card) -> SafeString:
    return suit_sign(of.suit)


@cache
def card_backs(count: int) -> SafeString:
    return format_html('<span class="backs">{}</span>', mark_safe(card_back() * count))


@cache
def club_race(clubs: int) -> SafeString:
    """A club for each that a majority takes, lit as far as they are won."""
    lit = min(clubs, CLUBS_MAJORITY)
    signs = ["won"] * lit + ["open"] * (CLUBS_MAJORITY - lit)
    club = '<svg class="{}" viewBox="0 0 10 10"><use href="{}#C"/></svg>'
    return format_html_join("", club, ((sign, sprite_url()) for sign in signs))


@cache
def _place(shown: Card, mark: str, language: str) -> SafeString:
    return format_html('<span class="place {}">{}</span>', mark, card_face(shown))


@cache
def _pickable(
    shown: Card, mark: str, name: str, input_type: str, is_picked: bool, language: str
) -> SafeString:
    return format_html(
        '<label class="place {}"><input type="{}" name="{}" value="{}" data-adds="{}"{}>{}</label>',
        mark,
        input_type,
        name,
        str(shown),
        shown.rank if shown.is_number else "",
        " checked" if is_picked else "",
        card_face(shown),
    )


def _row(places: Iterable[SafeString]) -> SafeString:
    return SafeString(f'<div class="cards">{"".join(places)}</div>')


def _marks_on(shown: Card, marks: dict[str, Marked]) -> str:
    return " ".join(mark for mark, marked in marks.items() if marked and shown in marked)
