import re
from pathlib import Path

import pytest
from django.utils import translation

from tests.pages import soup
from tutorial.lessons.course import pages
from tutorial.lessons.search import search
from tutorial.lessons.search.answers import answers
from tutorial.lessons.search.entries import plain

SETS = sorted((Path(__file__).parent / "searches").glob("*.txt"))


def found(query):
    return [entry.url for entry in search(query).entries]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_each_search_finds_its_lesson_and_is_answered_first(path):
    failures = []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        language, query, lessons, says = (part.strip() for part in line.split("|", 3))
        with translation.override(language):
            results = search(query).entries
        if not any(f"/lessons/{slug}/" in e.url for slug in lessons.split() for e in results[:3]):
            failures.append(f"lesson: {query} -> {[entry.url for entry in results[:3]]}")
        if not re.search(says, plain(results[0].text)):
            failures.append(f"answer: {query} -> {results[0].title}")
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize("language", ["fa", "en"])
def test_each_answer_leads_to_an_anchor_and_comes_first_for_its_own_questions(language):
    with translation.override(language):
        for answer in answers(language):
            assert answer.anchor in [passage.anchor for passage in pages()[answer.lesson].passages]
            firsts = {q: search(q).entries[0].title for q in [answer.question, *answer.asked]}
            assert {q: first for q, first in firsts.items() if first != answer.question} == {}


def test_both_languages_have_the_same_answers():
    persian, english = ([(a.lesson, a.anchor) for a in answers(code)] for code in ("fa", "en"))
    assert persian == english


def test_spellings_of_a_word_are_the_same_search():
    results = [found(query) for query in ("کارت‌ها", "کارت ها", "کارتها", "كارت‌ها")]
    assert results == [found("کارت")] * 4


def test_the_glossary_and_the_exercises_are_searched():
    assert "/lessons/glossary/" in found("واژه‌نامه")
    assert "/exercises/winner/" in found("هر کس چندم شد")


def test_the_page_answers_and_says_what_it_searched_for(visitor):
    page = soup(visitor.get("/search/", {"q": "s,v"}))
    assert page.select_one("[data-corrected] bdi").text == "سور"
    assert page.select_one(".results a")["href"] == "/lessons/sur/#what"
    assert "۵ امتیاز" in page.select_one(".results a").text
    assert not soup(visitor.get("/search/", {"q": "سور"})).select("[data-corrected]")


@pytest.mark.parametrize("query", ["<zzz>qqqq</zzz>", "\0", "؟؟", "ض" * 5000, '"*'])
def test_a_search_for_nothing_known_stays_text_and_offers_the_nearest(visitor, query):
    response = visitor.get("/search/", {"q": query})
    assert soup(response).select("[data-nearest] + .results a")
    assert "<zzz>" not in response.text
