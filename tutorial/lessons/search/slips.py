"""Which differences between two words a thumb, an eye or an ear is likely to make."""

from enum import IntEnum
from itertools import pairwise, permutations
from os.path import commonprefix

_KEYBOARDS = (
    ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    ("ضصثقفغعهخحجچ", "شسیبلاتنمکگ", "ظطزرذدپو"),
)
#: Letters that look or sound alike, and keys that only some Persian layouts put side by side.
_ALIKE = "بپتثنی جچحخ دذر رزژ رو سش صض طظ عغ فق کگ اع دئ ئو دو وچ طژ aeiou iy ckq csz gj vw"


class Typo(IntEnum):
    """The likeliest comes first."""

    SWAPPED = 1
    WRONG_LETTER = 2
    DROPPED = 3
    EXTRA = 4


def _neighbouring_keys() -> set[str]:
    pairs: list[tuple[str, str]] = []
    for rows in _KEYBOARDS:
        for row in rows:
            pairs += pairwise(row)
        for upper, lower in pairwise(rows):
            pairs += [*zip(upper, lower, strict=False), *zip(upper[1:], lower, strict=False)]
    return {both for one, other in pairs for both in (one + other, other + one)}


_NEIGHBOURS = _neighbouring_keys()
_CONFUSED = _NEIGHBOURS | {
    one + other for group in _ALIKE.split() for one, other in permutations(group, 2)
}


def slip(typed: str, meant: str) -> Typo | None:
    """The one slip that turns a word into what was typed, if there is one."""
    at = len(commonprefix([typed, meant]))
    got, wanted = typed[at:], meant[at:]
    if len(got) > 1 and got[1] + got[0] + got[2:] == wanted:
        return Typo.SWAPPED
    if got[1:] == wanted[1:] and got[:1] + wanted[:1] in _CONFUSED:
        return Typo.WRONG_LETTER
    if wanted and got == wanted[1:]:
        return Typo.DROPPED
    if got and got[1:] == wanted:
        beside = typed[:at][-1:] + wanted[:1]
        if any(key == got[0] or key + got[0] in _NEIGHBOURS for key in beside):
            return Typo.EXTRA
    return None
