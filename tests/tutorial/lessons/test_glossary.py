"""A glossary term is defined (set in bold) or linked where the course first uses it."""

import re

import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from tutorial.lessons.blocks import Block
from tutorial.lessons.course import lessons, pages
from tutorial.lessons.lesson import parse_lesson
from tutorial.lessons.page import Page

ENDINGS = {"fa": "(?:\u200c?ها)?(?:ی|ٔ|ِ|ی?[تش]|\u200cا[تش])?", "en": "(?:e?s|e?d)?"}
#: The terms that change inside, as verbs do.
FORMS = {
    "گرفتن": "گرفت|(?:ب|ن|ن?می\u200c)گیر",
    "انداختن": "انداخت|(?:بی|نی|ن?می\u200cا)نداز",
    "lay down": r"la(?:y|id)\w* (?:\w+ )?down",
}
#: "Empty", which only looks like "suit" with an ending.
LOOKALIKE = "خالی"


def parsed(html):
    page = BeautifulSoup(html, "html.parser")
    for drawing in page.select("svg"):
        drawing.extract()
    return page


def terms():
    bold = [each for part in pages()["glossary"].parts for each in parsed(part).select("strong")]
    return [term for each in bold for term in re.split("[,،] | و | and ", each.text.rstrip(":"))]


def pattern(term):
    term = term.lower().removeprefix("the ")
    if term in FORMS:
        return re.compile(rf"\b(?:{FORMS[term]})", re.IGNORECASE)
    return re.compile(rf"\b{term}{ENDINGS[translation.get_language()]}\b", re.IGNORECASE)


def passages(course):
    """Paragraphs and blocks as they are read. A heading may name what it goes on to define."""
    for lesson in course:
        for part in lesson.parts:
            html = Page(lesson).render_block(part) if isinstance(part, Block) else part
            if not html.startswith("<h"):
                yield lesson.slug, parsed(html)


def unexplained(course):
    """Each term that the course uses too soon, and the lesson that does so."""
    waiting, found = {term: pattern(term) for term in terms()}, {}
    for slug, passage in passages(course):
        text = passage.get_text(" ").replace(LOOKALIKE, "")
        explained = " | ".join(each.text for each in passage.select("strong, a"))
        for term in [term for term, used in waiting.items() if used.search(text)]:
            if not waiting.pop(term).search(explained):
                found[term] = slug
    return found


def draft(body):
    return [parse_lesson(1, "draft", f"---\ntitle: t\nsummary: s\nminutes: 2\n---\n{body}\n")]


@pytest.mark.parametrize("language", ["fa", "en"])
def test_the_course_explains_each_term_where_it_first_uses_it(language):
    with translation.override(language):
        assert len(terms()) >= 25
        assert unexplained(lessons().values()) == {}


@pytest.mark.parametrize(
    ("language", "body", "too_soon"),
    [
        ("fa", "دور بعد نوبت توست.\n\n**دور** این است.", ["دور"]),
        ("fa", "یارت کیست؟", ["یار"]),
        ("fa", "یکی را می\u200cاندازی.", ["انداختن"]),
        ("fa", "**دور** این است.\n\nدور بعد [سور](lesson:sur) بزن.", []),
        ("en", "There are no partners.", ["partner"]),
        ("en", "```try choice\nask: Who is the dealer?\noption: * I | So.\n```", ["Dealer"]),
        ("en", "## Rounds\n\nThis is a **round**.\n\nPlay a round for a [sur](lesson:sur).", []),
    ],
)
def test_a_term_used_too_soon_is_found(language, body, too_soon):
    with translation.override(language):
        assert list(unexplained(draft(body))) == too_soon
