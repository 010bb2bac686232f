"""People's names, which are shown as they were typed and compared through the normaliser."""

import regex

from game.wording.reading.text import HALF_SPACE, LONGEST_ENTRY, spaceless_key

#: In code points, of which one emoji can have ten.
LONGEST_STORED_NAME = 200

_DRAWN_AS_A_GAP = regex.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
_SHAPING = r"[\p{Join_Control}\p{Variation_Selector}\U000e0020-\U000e007f]"
_UNSEEN = regex.compile(rf"(?V1)[[\p{{Cc}}\p{{DI}}\ufff9-\ufffc]--{_SHAPING}]")
_ON_NO_LETTER = regex.compile(r"^[\p{M}\p{DI}]+")
# No script stacks more, and a tower of them would cover the cards.
_TOO_MANY_MARKS = regex.compile(r"((?:\p{M}\p{Cf}*){4})[\p{M}\p{Cf}]+")


def as_typed(name: str) -> str:
    """Without stray spaces or what draws nothing, so a name that cannot be seen is empty."""
    text = _UNSEEN.sub("", _DRAWN_AS_A_GAP.sub(" ", name[:LONGEST_ENTRY]))
    words = _TOO_MANY_MARKS.sub(r"\1", text).split()
    return " ".join(
        filter(None, (_ON_NO_LETTER.sub("", each).rstrip(HALF_SPACE) for each in words))
    )


def letter_count(name: str) -> int:
    """As a reader counts: a letter with its marks is one, and so is a joined emoji."""
    return len(regex.findall(r"\X", name))


def likeness(name: str) -> str:
    """Equal for names that a reader would take for the same."""
    return spaceless_key(regex.sub(r"\p{DI}", "", as_typed(name)))
