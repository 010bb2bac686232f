"""What must hold of each parser whatever it is given. Shared by the fuzzer and the seeded tests."""

import io
import json
from pathlib import Path

from game import engine
from game.referee.captures import Ruling, problems
from game.rules import HOME, IllegalMove
from game.rules.record_text import RecordError, read_record, write_record
from game.wording.reading.text import read_number, standard_spelling
from game.wording.reading.typed_cards import read_cards, read_played_card, write_cards
from tutorial.lessons.blocks import Block
from tutorial.lessons.course import CONTENT_DIR
from tutorial.lessons.fields import LessonError
from tutorial.lessons.lesson import parse_lesson
from tutorial.lessons.page import Page
from tutorial.lessons.search import search

TESTS = Path(__file__).parent.parent
HEADING = "---\ntitle: t\nsummary: s\nminutes: 2\n---\n"


def cards(text):
    table, _, card = text.partition("=")
    table, own = read_cards(table), read_played_card(card)
    assert read_cards(write_cards(table.cards)).possible == [table.cards]
    if not problems(table, own) and own.cards:
        assert Ruling(table.cards, own.cards[0], HOME, False).move_count >= 1


def numbers(text):
    assert standard_spelling(standard_spelling(text)) == standard_spelling(text)
    number = read_number(text)
    assert number is None or 0 <= number < 1000


def records(text):
    try:
        loaded = read_record(text)
    except (RecordError, IllegalMove):
        return
    assert read_record(write_record(*loaded)) == loaded


def searches(text):
    assert search(text[:100]).entries


def lessons(text):
    try:
        lesson = parse_lesson(1, "draft", HEADING + text)
    except LessonError:
        return
    for block in lesson.parts:
        if isinstance(block, Block):
            assert Page(lesson).render_block(block)


def protocol(text):
    replies = io.StringIO()
    engine.serve(io.BytesIO(text.encode(errors="surrogateescape")), replies)
    for line in replies.getvalue().splitlines():
        assert json.loads(line).keys() & {"error", "moves", "move", "totals"}


def _blocks():
    texts = (path.read_text("utf-8") for path in sorted(CONTENT_DIR.glob("en/*.md")))
    return [f"```{block}```" for text in texts for block in text.split("```")[1::2]]


def _requests():
    cases = (TESTS / "cases/guide.jsonl").read_text().splitlines()
    choose = {"op": "choose", "level": "casual", "seed": 1, "opening": "2H 4D KS 8H", "moves": []}
    choose |= {"hand": "5S 7C AC TH", "rules": HOME.switches(), "scores_before": [50, 0]}
    return [json.dumps(each) for each in [choose, *(json.loads(c)["request"] for c in cases)]]


#: Each target, with inputs that it accepts for mutations to start from.
TARGETS = {
    cards: ["۵ پیک، ده‌لو خوشگله و بی بی دل=آس", "♠5 6♥ 10d دو تا شاه=jack of clubs", "2 4 2 6=5"],
    numbers: ["۱۹ امتیاز", "بیست و یک", "\u200f١٩", "ﭘﯿﮏ‌ها"],
    records: [(TESTS / "stored/record-1.txt").read_text()],
    searches: ["سرباز شاه رو میبره؟", "s,v", "emtiaze khaj", "who wins"],
    lessons: [*_blocks(), "## A `5S` {#a}\n\n`5+6=11` `points:TD` [x](lesson:sur#what)"],
    protocol: _requests(),
}
