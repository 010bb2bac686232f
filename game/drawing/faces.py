"""A card's face and back, and the players' portraits."""

from functools import cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import override

from game.rules.cards import ACE, JACK, RANK_LETTERS, Card
from game.wording.caching import cached_by_language
from game.wording.inline_cards import sprite_url
from game.wording.names import card_name, rank_name

#: A browser's forced dark mode blackens a background, but leaves a drawing as it is.
_PAPER = mark_safe('<rect width="100" height="140" rx="9" fill="#fffdf8"/>')


@cached_by_language
def card_face(card: Card) -> SafeString:
    """The large-print drawing waits below the card's edge, until the styles slide it up."""
    return format_html(
        '<svg class="card suit-{suit}" viewBox="0 0 100 140" role="img" aria-label="{name}">{paper}'
        '<use href="{sprite}#{card}"/><use class="large" href="{sprite}#large-{large}" y="140"/>'
        "{index}</svg>",
        suit=card.suit.letter,
        name=card_name(card),
        paper=_PAPER,
        sprite=sprite_url(),
        card=str(card),
        large=card.suit.letter if card.is_number else str(card),
        index=_index(card.rank),
    )


def rank_face(rank: int) -> SafeString:
    """A card whose suit was not given."""
    return format_html(
        '<svg class="card suitless" viewBox="0 0 100 140" role="img" aria-label="{}">{}{}</svg>',
        rank_name(rank),
        _PAPER,
        _index(rank),
    )


@cache
def card_back() -> SafeString:
    return format_html(
        '<svg class="card" viewBox="0 0 100 140" aria-hidden="true"><use href="{}#back"/></svg>',
        sprite_url(),
    )


@cache
def portrait(face: str) -> SafeString:
    return format_html(
        '<svg class="portrait" viewBox="23 56 54 54" aria-hidden="true"><use href="{}#{}"/></svg>',
        sprite_url(),
        face,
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
