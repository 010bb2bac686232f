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

    A suit joins the rank before it, but in a list that begins with a suit, the rank after it.
    """
    words = list(_WORD.finditer(text))
    suits = [suit_name(suit) for suit in Suit]
    if words and (key == DELETE or (key in suits and words[-1].group() in suits)):
        words.pop()
    if not words:
        return key
    kept = text[: words[-1].end()]
    if key == DELETE:
        return kept
    is_same_card = (words[-1].group() if words[0].group() in suits else key) in suits
    return kept + (" " if is_same_card else _(", ")) + key
