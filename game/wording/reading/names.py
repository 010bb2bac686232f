"""People's names, which are shown as they were typed and compared through the normaliser."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from unicodedata import category

import grapheme

from game.wording.reading.text import HALF_SPACE, LONGEST_ENTRY, spaceless_key

#: In code points, of which one emoji can have ten.
LONGEST_STORED_NAME = 200
#: On one letter. No script stacks more, and a tower of them would cover the cards.
MOST_MARKS = 4

#: Unicode's Default_Ignorable_Code_Point, which `re` cannot name.
_IGNORABLE = re.compile(
    r"[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    r"\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_DRAWN_AS_A_GAP = re.compile(r"(?![\x1c-\x1f])[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
#: Joiners, variation selectors, and the tags of a flag.
_SHAPING = (
    r"[\u200c\u200d\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]"
)
_UNSEEN = re.compile(rf"(?!{_SHAPING})(?:[\x00-\x1f\x7f-\x9f\ufff9-\ufffc]|{_IGNORABLE.pattern})")


def as_typed(name: str) -> str:
    """Without stray spaces or what draws nothing, so a name that cannot be seen is empty."""
    text = _UNSEEN.sub("", _DRAWN_AS_A_GAP.sub(" ", name[:LONGEST_ENTRY]))
    words = "".join(_without_towers(text)).split()
    trimmed = ("".join(dropwhile(_is_no_letter, each)).rstrip(HALF_SPACE) for each in words)
    return " ".join(filter(None, trimmed))


def letter_count(name: str) -> int:
    """As a reader counts: a letter with its marks is one, and so is a joined emoji."""
    return int(grapheme.length(name))


def likeness(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    return spaceless_key(_IGNORABLE.sub("", as_typed(name)))


def _without_towers(text: str) -> Iterator[str]:
    marks = 0
    for each in text:
        if _is_a_mark(each):
            marks += 1
        elif category(each) != "Cf":
            marks = 0
        if marks <= MOST_MARKS:
            yield each


def _is_a_mark(character: str) -> bool:
    return category(character).startswith("M")


def _is_no_letter(character: str) -> bool:
    return _is_a_mark(character) or bool(_IGNORABLE.match(character))
