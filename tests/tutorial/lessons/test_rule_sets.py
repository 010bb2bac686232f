"""Whatever holds under only some rules says which, in a question and in prose."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from babel.messages.pofile import read_po
from bs4 import BeautifulSoup
from django.conf import settings
from django.http import QueryDict
from django.utils import translation

from game.rules.codes import code_of
from game.rules.ruleset import HOME, ONLINE
from tests.pages import soup
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.clubs import Clubs
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.guided.script import script
from tutorial.lessons.blocks import Example, Try
from tutorial.lessons.course import lessons, pages
from tutorial.lessons.lesson import parse_lesson
from tutorial.lessons.models import QUESTIONS, Quiz
from tutorial.lessons.page import Page
from tutorial.lessons.quizzes.written import written_in
from tutorial.lessons.search import search
from tutorial.lessons.search.entries import entries, plain
from tutorial.lessons.steppers import RoundSteps

NAMED = {"en": r"(basic|home) rules|many homes", "fa": "قانون(‌های)? (پایه|خانگی)|خیلی از خانه‌ها"}
#: A text that matches the first of a pair must match the second.
CLAIMS = {
    "en": {
        "jack sur": (r"jack sur|lone jack|jack (that )?(lies|is the only)", NAMED["en"]),
        "sur in the last deal": (r"\bsurs?\b[^.:]*last deal|last deal[^.:]*\bsur", NAMED["en"]),
        "cancelling": (r"cancels|cancelled", NAMED["en"]),
        "a target or a limit": (r"\b(50|62)\b", NAMED["en"]),
        "three players": (r"three can play|three or four|the three plays", NAMED["en"]),
        "cards break a tie": (r"(captured more|number of) cards.*(tie|equal|ahead)", NAMED["en"]),
        "the limit is at a round's start": (r"\b50\b", r"(beg[ia]n|start)s? (the|a) round"),
        "the target is at a round's end": (r"(reach\w*|has|on|to) 62.*win|win.*62", "highest"),
        "tied clubs": (r"(bonus|points)[^.]*fewest|fewest[^.]*(bonus|nobody)", "this site"),
    },
    "fa": {
        "jack sur": ("سور سرباز|سربازِ تنها|یک سرباز باشد و", NAMED["fa"]),
        "sur in the last deal": (r"\bسور [^.؛]*دست آخر|دست آخر[^.؛]* سور", NAMED["fa"]),
        "cancelling": ("پاک می‌(کن|شو)", NAMED["fa"]),
        "a target or a limit": ("۵۰|۶۲", NAMED["fa"]),
        "three players": ("سه نفر (هم|هر)|سه یا چهار نفر", NAMED["fa"]),
        "cards break a tie": ("(کارت بیشتری گرفته|تعداد کارت‌ها).*(برابر|مساوی)", NAMED["fa"]),
        "the limit is at a round's start": ("۵۰", "دور را با ۵۰ امتیاز یا بیشتر شروع"),
        "the target is at a round's end": (
            "۶۲.*(برنده|می‌برد)|(برنده|می‌برد).*۶۲",
            "بیشترین امتیاز|از همه بیشتر",
        ),
        "tied clubs": ("کمترین خاج|خاج.* از همه کمتر", "در این سایت"),
    },
}


def unsupported(text, language):
    return [
        name
        for name, (says, needs) in CLAIMS[language].items()
        if re.search(says, text, re.IGNORECASE) and not re.search(needs, text, re.IGNORECASE)
    ]


def texts(language):
    """Each as it can be met alone: a search result, a question with its reasons, a screen."""
    for entry in entries():
        if "/lessons/" in entry.url:
            yield f"{entry.place}. {plain(entry.title)}. {plain(entry.text)}"
    for lesson in lessons().values():
        for block in lesson.blocks:
            if isinstance(block, Try):
                options = " ".join(getattr(block.task, "option", ()))
                asked = BeautifulSoup(Page(lesson).render_block(block), "html.parser")
                label = asked.select_one(".try-label").get_text(" ")
                yield f"{label} {plain(block.ask)} {options} {plain(block.note)}"
            if isinstance(block, RoundSteps):
                yield from map(plain, block.notes.values())
    for each in written_in(language):
        yield f"{each.ask} {each.option[0]}"
    for step in script().steps:
        yield step.texts[language]


@pytest.mark.parametrize("language", CLAIMS)
def test_no_text_states_a_switch_as_the_rule_or_only_half_of_one(language):
    with translation.override(language):
        found = {text: unsupported(text, language) for text in texts(language)}
    assert len(found) > 300
    assert {text: claims for text, claims in found.items() if claims} == {}


@pytest.mark.parametrize(
    ("language", "text", "claim"),
    [
        ("en", "Can you concede a jack sur?", "jack sur"),
        ("en", "Home rules have no sur from 50 points on.", "the limit is at a round's start"),
        ("en", "Under home rules you win by reaching 62.", "the target is at a round's end"),
        ("en", "If two tie, the bonus goes to whoever has the fewest.", "tied clubs"),
        ("fa", "اگر سربازت را بیندازی، سور سرباز می‌خوری؟", "jack sur"),
        ("fa", "با قانون خانگی از ۵۰ به بعد سور نیست.", "the limit is at a round's start"),
        ("fa", "با قانون خانگی هر که به ۶۲ برسد برنده است.", "the target is at a round's end"),
        ("fa", "امتیاز به کسی می‌رسد که کمترین خاج را دارد.", "tied clubs"),
    ],
)
def test_such_a_text_is_found(language, text, claim):
    assert unsupported(text, language) == [claim]


def test_no_message_says_that_reaching_the_target_wins():
    with (Path(settings.LOCALE_PATHS[0]) / "fa/LC_MESSAGES/django.po").open("rb") as catalog:
        about_target = [str(each.string) for each in read_po(catalog) if "target" in str(each.id)]
    assert about_target
    assert [each for each in about_target if re.search("برسد.*(برنده|می‌برد)", each)] == []


@pytest.mark.parametrize(
    ("language", "query", "says"),
    [
        ("fa", "هر دو به ۶۲ رسیدیم", "بیشترین امتیاز می‌برد"),
        ("fa", "۶۲", "بیشترین امتیاز می‌برد"),
        ("fa", "سور بعد از ۵۰", "وسط دور از ۵۰ بگذری"),
        ("fa", "تساوی خاج", "همه‌جایی نیست"),
        ("en", "we both reached 62", "the highest score wins"),
        ("en", "62", "the highest score wins"),
        ("en", "sur limit", "even once you pass 50"),
        ("en", "tied clubs", "Bazito's own"),
    ],
)
def test_search_gives_the_whole_rule(language, query, says):
    with translation.override(language):
        assert says in plain(search(query).entries[0].text)


def depends_on_rules(task):
    basic, home = (replace(task, rules=rules) for rules in (ONLINE, HOME))
    if basic.flaw() or home.flaw():
        return basic.flaw() != home.flaw()
    return basic.solution() != home.solution()


def named_in(element):
    return [badge["data-rules"] for badge in element.select(".try-label [data-rules]")]


def test_a_thing_to_try_names_the_rules_that_its_answer_depends_on():
    dependent = set()
    for lesson in lessons().values():
        for block in (each for each in lesson.blocks if isinstance(each, Try)):
            for number in range(2 if block.tries else 1):
                task, query = block.variant(number), QueryDict(f"afresh={number}")
                page = BeautifulSoup(Page(lesson).render_block(block, query), "html.parser")
                assert named_in(page) in ([], [code_of(task.rules)])
                if depends_on_rules(task):
                    dependent.add((lesson.slug, task.slug))
                    assert named_in(page), (lesson.slug, task)
    assert {("using-jacks", "sur"), ("the-last-deal", "best-move")} <= dependent


@pytest.mark.parametrize("slug", ["sur", "a-full-round", "home-rules", "using-jacks"])
def test_a_lessons_questions_name_their_rules(visitor, slug):
    for number in range(QUESTIONS):
        page = soup(visitor.get(f"/lessons/{slug}/quiz/", {"question": number + 1}))
        task = Quiz(lesson=slug, seed=page.select_one("[name=seed]")["value"]).task(number)
        assert named_in(page) == ([code_of(task.rules)] if task.slug in KINDS else [])


@pytest.mark.parametrize("kind", [each for each in KINDS.values() if not each.names_rules])
def test_a_kind_that_names_no_rules_has_one_answer_under_both(kind):
    rng = Random(kind.slug)
    assert not any(depends_on_rules(kind.generate(rng, level)) for level in list(Difficulty) * 30)


@pytest.mark.parametrize(
    ("fields", "is_named"),
    [
        ("table: JH\nplay: JS", True),
        ("table: 6H\nplay: 5S\nlast_deal: yes", True),
        ("table: 6H\nplay: 5S", False),
    ],
)
def test_an_example_names_its_rules_where_home_rules_differ(fields, is_named):
    text = f"---\ntitle: t\nsummary: s\nminutes: 2\n---\n```example\n{fields}\n```\n"
    lesson = parse_lesson(1, "draft", text)
    assert isinstance(lesson.blocks[0], Example)
    assert ("قانون پایه" in Page(lesson).render_block(lesson.blocks[0])) == is_named


def test_three_players_are_asked_about_only_under_home_rules():
    tasks = [
        block.variant(number)
        for lesson in pages().values()
        for block in lesson.blocks
        if isinstance(block, Try) and isinstance(block.task, Clubs) and len(block.task.clubs) == 3
        for number in range(5)
    ]
    assert {(len(task.clubs), task.rules, task.flaw()) for task in tasks} == {(3, HOME, None)}
