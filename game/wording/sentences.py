"""Filling translated sentences with cards and numbers."""

from collections.abc import Iterable

from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from game.rules.cards import Card, Cards
from game.wording.inline_cards import inline_card
from game.wording.numbers import digits


def say(sentence: str, **values: object) -> SafeString:
    """`sentence` comes from a catalog and is trusted; the values are worded and escaped."""
    if not values:
        return conditional_escape(sentence)
    return format_html(sentence, **{name: worded(value) for name, value in values.items()})


def worded(value: object) -> SafeString:
    if isinstance(value, Card):
        return inline_card(value)
    if isinstance(value, Cards | list | tuple):
        return all_of(value)
    return conditional_escape(digits(value) if isinstance(value, int | float) else str(value))


def all_of(values: Iterable[object]) -> SafeString:
    return _series(values, _(", "), _("{most} and {last}"))


def one_of(values: Iterable[object]) -> SafeString:
    return _series(values, _(", or "), _("{most}, or {last}"))


def any_of(values: Iterable[object]) -> SafeString:
    """As `one_of`, for single cards or words, which need no comma to keep them apart."""
    return _series(values, _(", "), _("{most} or {last}"))


def paragraph(*sentences: str | None) -> SafeString:
    return mark_safe(" ".join(conditional_escape(each) for each in sentences if each))


def lines(sentences: Iterable[str]) -> SafeString:
    return format_html_join(" ", '<span class="line">{}</span>', zip(sentences))


def _series(values: Iterable[object], comma: str, ending: str) -> SafeString:
    words = [worded(value) for value in values]
    if len(words) < 2:
        return mark_safe("".join(words))
    return format_html(ending, most=mark_safe(comma.join(words[:-1])), last=words[-1])
