"""A record that has been through a chat or an email."""

import html
import quopri
import re
import textwrap
from pathlib import Path
from random import Random

import pytest

from game.rules import IllegalMove
from game.rules.record_text import RecordError, read_record

STORED = (Path(__file__).parents[2] / "stored/record-1.txt").read_text()
RECORD = STORED.replace("scores: 0 0", "scores: 12 30").replace("target=none", "target=62")
HEADERS = (
    "---------- Forwarded message ---------\nFrom: A <a@example.org>\n"
    "Date: Fri, 25 Dec 2026 at 15:30\nSubject: Chaharbarg: my best moves: look\n\n"
)


def wrapped(text, width=40):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def quoted(text):
    return textwrap.indent(text, "> ")


def before_the_second_deal(insert):
    return lambda text: text.replace("9S 2D:9S", f"{insert}9S 2D:9S")


HANDLINGS = {
    "thanks": lambda text: text + "مرسی",
    "thanks, stuck on": lambda text: text.strip() + "مرسی🙏",
    "thanks on the last line": lambda text: text.strip() + " thanks :) 10q",
    "a full stop": lambda text: text.strip() + ".",
    "a question about a card": lambda text: text + "5S چرا؟\nAs you see, my moves: bad",
    "a signature": lambda text: text + "\n-- \nSent from my phone\n+98 912 000 0000\n15:31",
    "quoted": quoted,
    "quoted twice and wrapped": lambda text: quoted(wrapped(quoted(text))),
    "quoted, on one line": lambda text: quoted(text).replace("\n", " "),
    "a reply": lambda text: f"Nice!\n\nOn 25 Dec 2026, at 15:30, A wrote:\n{quoted(text)}",
    "above its own quotation": lambda text: f"{text}\nOn 25 Dec, A wrote:\n{quoted(text)}",
    "forwarded": lambda text: HEADERS + text,
    "a chat's header": lambda text: "[۱۴۰۵/۱۰/۴، ۱۵:۳۰] سارا: " + text,
    "two messages": before_the_second_deal("[25/12/2026, 15:30:02] Sara: "),
    "two exported messages": before_the_second_deal("12/25/26, 3:30 PM - Sara: "),
    "two messages, named above": before_the_second_deal("\nSara, [25.12.2026 15:30]\n"),
    "a comment line": before_the_second_deal("# deal 2: 7C was better\n"),
    "a remark on a line of its own": before_the_second_deal("این‌جا باید 7C می‌زدی\nAh well\n"),
    "comments in brackets": lambda text: text.replace("3C:8H", "3C:8H?! (not 6H) {or\nAS}"),
    "a comment on every line": lambda text: text.replace("\n", " // 2 points\n"),
    "a remark on every line": lambda text: text.replace("\n", " ← ببین 5S\n"),
    "wrapped inside moves": lambda text: text.replace("+", "+\n"),
    "a code fence": lambda text: f"```text\n{text}```\nمرسی",
    "bold names": lambda text: re.sub(r"(?m)^(\w{4,}:)", r"**\1**", text),
    "italics": lambda text: f"_{text.strip()}_",
    "underscores eaten": lambda text: text.replace("_", ""),
    "underscores escaped": lambda text: text.replace("_", "\\_"),
    "smart quotes": lambda text: f"ببین: «{text.strip()}»، “خوب” بود؟",
    "in brackets, on one line": lambda text: f"#پاسور ({' '.join(text.split())})",
    "bullets": lambda text: textwrap.indent(text, "• "),
    "isolated lines": lambda text: "\u2066" + text.replace("\n", "\u2069\u2028\u2066"),
    "HTML": lambda text: html.escape(quoted(text)).replace("\n", "<br>"),
    "an email's source": lambda text: quopri.encodestring(f"سلام\n{text}".encode()).decode(),
}


@pytest.mark.parametrize("handle", HANDLINGS.values(), ids=HANDLINGS)
def test_it_opens_as_it_was_written(handle):
    assert read_record(handle(RECORD)) == read_record(RECORD)


@pytest.mark.parametrize(
    ("whole", "damaged"),
    [
        ("target=62", "target=6\n2"),
        ("target=62", "target=6 2"),
        ("target=62", "target=6\ufffd"),
        ("target=62", "# target=62"),
        ("scores: 12 30", "scores: 12\n30 minutes ago"),
        ("scores: 12 30", "scores: 12 3O"),
        ("scores: 12 30", "scores: 12.30"),
        ("scores: 12 30", "scores: -12 30"),
        ("seat: 0", "seat: 0\nseat: 1"),
        ("AH:TS AD", "AH:TS مرسی AD"),
        ("AH:TS AD", "AH:TS AD 5S"),
        ("AH:TS AD", "AH:TS AD\n5S"),
        ("5D:6D 6S", "5D:6D… Read more"),
    ],
)
def test_damage_is_refused(whole, damaged):
    with pytest.raises((RecordError, IllegalMove)):
        read_record(RECORD.replace(whole, damaged))


def test_a_lost_word_is_refused_whatever_else_was_done():
    random = Random(1)
    words = list(re.finditer(r"\S+", RECORD))
    for handle in HANDLINGS.values():
        for lost in random.sample(words, 5):
            with pytest.raises((RecordError, IllegalMove)):
                read_record(handle(RECORD[: lost.start()] + RECORD[lost.end() :]))
