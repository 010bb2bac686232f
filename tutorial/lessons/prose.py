"""Markdown with cards, sums and points that come from the rules."""

import re
from collections.abc import Sequence
from typing import Any

from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from game.rules.cards import Card, Cards, Suit
from game.rules.scoring import BASE_POINTS, MOST_CLUBS, card_points
from game.rules.surs import JACK_SUR, SUR
from game.wording.inline_cards import inline_card, inline_suit
from game.wording.numbers import digits, worked_sum
from tutorial.lessons.fields import LessonError

SUITS = {suit.name.lower(): suit for suit in Suit}
POINTS = {"sur": SUR, "jack-sur": JACK_SUR, "clubs": MOST_CLUBS, "all": BASE_POINTS}
_SUM = re.compile(r"([0-9]{1,3}(?:\+[0-9]{1,3})+)=([0-9]{1,3})")


def worked_out(code: str) -> str:
    """What a code span stands for."""
    if code in SUITS:
        return inline_suit(SUITS[code])
    if code.startswith("fa:"):
        return format_html('<bdi lang="fa">{}</bdi>', code.removeprefix("fa:"))
    if code.startswith("points:"):
        what = code.removeprefix("points:")
        return digits(POINTS.get(what) or card_points(Cards.parse(what)))
    if stated := _SUM.fullmatch(code):
        terms = [int(term) for term in stated[1].split("+")]
        if sum(terms) != int(stated[2]):
            raise LessonError(f"the sum {code} is wrong")
        return worked_sum(terms)
    return inline_card(Card.parse(code))


def address(link: str) -> str:
    """`lesson:sur#jack-sur` and `page:table:lobby` become this site's addresses."""
    scheme, _colon, rest = link.partition(":")
    target, *tail = re.split("(?=[?#])", rest)
    name, *arguments = target.split("/")
    try:
        if scheme == "lesson":
            return reverse("lessons:lesson", args=[target]) + "".join(tail)
        if scheme == "page":
            return reverse(name, args=arguments) + "".join(tail)
    except NoReverseMatch as error:
        raise LessonError(f"the link {link} leads nowhere") from error
    return link


def _code(renderer: RendererHTML, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return worked_out(tokens[index].content)


def _link(renderer: RendererHTML, tokens: Sequence[Token], index: int, *rest: Any) -> str:
    link = tokens[index]
    link.attrSet("href", address(str(link.attrGet("href"))))
    if link.attrs.pop("title", None) == "button":
        link.attrSet("class", "button")
    return renderer.renderToken(tokens, index, *rest)


markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
markdown.add_render_rule("code_inline", _code)
markdown.add_render_rule("link_open", _link)


def inline(text: str) -> SafeString:
    return SafeString(markdown.renderInline(text))
