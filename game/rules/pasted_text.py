"""What a chat or an email puts around a record and inside it, taken off again."""

import html
import quopri
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

CARD = "(?:10|[2-9atjqk])[cdhs]"
MOVE = re.compile(rf"{CARD}(:{CARD}(\+{CARD})*)?", re.IGNORECASE)

_SAME_MARK = str.maketrans("：＋＝", ":+=", '`"*\\')
_TAG = re.compile(r"</?(br|p|div|pre|code|blockquote)\b[^<>]{0,200}>", re.IGNORECASE)
_TIME = r"\d\d?:\d\d(?![cdhs])"
_STAMP = rf"\[[^]\n]{{0,100}}{_TIME}[^]\n]{{0,100}}\]"
#: Each is replaced in turn.
_ASIDES = {
    # "[25/12, 15:30] Ali:" opens the second message of a record that was sent as two.
    rf"^[ >]*({_STAMP}|\d+[-/.]\d+[-/.]\d+,? {_TIME})([^:\n]*:(?=\s))?": " ",
    r"(#|//).*|\([^()\n]*\)|\[[^][\n]*\]|\{[^{}]*\}": " ",
    r"^[ >]*[-–—•] |[>|,;،؛«»“”„‘’]": " ",
    r"[.!?؟…_~')\]]{1,9}(?!\S)|(?<!\S)[_~']+": " ",
    r"(?<=[a-z0-9])(?=[\u0621-\u064a\u067e-\u06d3\u2600-\u27bf\U0001f300-\U0001faff])": " ",
    rf"(?<=[cdhs])\s*([:+])\s*(?={CARD}\b)|(?<=\w)\s*(=)\s*": r"\1\2",
}
_VALUE = re.compile(rf"{CARD}(:.*)?|.*[0-9=].*", re.IGNORECASE)
_ALSO_WORDS = ("as", "As", "ah", "Ah", "ad", "Ad")


class Line(NamedTuple):
    words: list[str]
    has_remark: bool


def decoded(text: str) -> str:
    """Plain lines with ASCII digits, and nothing invisible."""
    if "players=3D" in text:
        text = quopri.decodestring(text.encode(errors="replace")).decode(errors="replace")
    text = "".join(
        str(unicodedata.decimal(letter)) if letter.isdecimal() else letter
        for letter in html.unescape(_TAG.sub("\n", text)).translate(_SAME_MARK)
        if unicodedata.category(letter) != "Cf"
    )
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def without_asides(text: str) -> str:
    """No comments, quoting, message headers or punctuation."""
    for aside, instead in _ASIDES.items():
        text = re.sub(aside, instead, text, flags=re.IGNORECASE | re.MULTILINE)
    return text


def lines(text: str) -> Iterator[Line]:
    """Each line up to its first ordinary word. What may be a damaged value is no such word."""
    for line in text.splitlines():
        words = line.split()
        end = next((at for at, word in enumerate(words) if not _VALUE.fullmatch(word)), len(words))
        has_remark = end < len(words)
        opens_a_sentence = has_remark and end == 1 and words[0] in _ALSO_WORDS
        yield Line([] if opens_a_sentence else [word.lower() for word in words[:end]], has_remark)
