"""What a key does to a list of cards. static/js/referee.js does the same without waiting."""

import re
from typing import Any

from django.utils.translation import gettext as _

from game.rules.cards import RANKS, Suit
from game.wording.inline_cards import suit_sign
from game.wording.names import rank_name, suit_name

DELETE = ""
_WORD = re.compile(r"[^\s,،]+")


def keys() -> dict[str, Any]:
    """The context of referee/_pad.html."""
    return {
        "ranks": [rank_name(rank) for rank in RANKS],
        "suits": [(suit_name(suit), suit_sign(suit)) for suit in Suit],
    }


def after_key(text: str, key: str) -> str:
    """A comma parts the cards, since “2 king” could mean two kings.

    A key completes the last card if that lacks its half, in either order, and else begins the next.
    """
    words = list(_WORD.finditer(text))
    suits = [suit_name(suit) for suit in Suit]
    card = re.split("[,،]", text[: words[-1].end()])[-1].split() if words else []
    is_a_bare_suit = len(card) == 1 and card[0] in suits
    if words and (key == DELETE or (key in suits and is_a_bare_suit)):
        words.pop()
    if not words:
        return key
    kept = text[: words[-1].end()]
    if key == DELETE:
        return kept
    has_a_suit = card[0] in suits or card[-1] in suits
    completes_it = not has_a_suit if key in suits else is_a_bare_suit
    return kept + (" " if completes_it else _(", ")) + key
