import re
from pathlib import Path

import pytest
from django.utils import translation

from game.rules.cards import Cards
from game.rules.scoring import card_points
from tests.pages import soup
from tutorial.lessons.course import pages
from tutorial.lessons.search import search
from tutorial.lessons.search.entries import answers, plain
from tutorial.lessons.search.everyday import EVERYDAY
from tutorial.lessons.search.slips import Typo, slip
from tutorial.lessons.search.terms import terms

SETS = sorted((Path(__file__).parent / "searches").glob("*.txt"))
FIRST_RESULTS = sorted((Path(__file__).parent / "first_results").glob("*.txt"))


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


@pytest.mark.parametrize("path", FIRST_RESULTS, ids=lambda path: path.stem)
def test_each_search_is_read_as_meant_and_has_the_right_first_result(path):
    failures = []
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        language, query, corrected, says = (part.strip() for part in line.split("|", 3))
        with translation.override(language):
            results = search(query)
        first = results.entries[0]
        shown = "nothing" if results.are_nearest else f"{first.url} {plain(first.text)}"
        if corrected not in ("*", results.corrected or "-"):
            failures.append(f"read: {query} -> {results.corrected}")
        if not (results.are_nearest if says == "nothing" else re.search(says, shown)):
            failures.append(f"first: {query} -> {shown}")
    assert not failures, "\n".join(failures)


@pytest.mark.parametrize(
    ("language", "word", "slips"),
    [
        ("fa", "سور", "سوز سوذ سئر صور یور وسر سوور سوژ ثور"),
        ("fa", "خاج", "خاچ خاح خاخ جاج هاج خج خجا خااج ختج"),
        ("fa", "آس", "آص آث آسس"),
        ("fa", "دست", "دصت ذست دسن دتس دت دسست"),
        ("fa", "شاه", "ساه شاع شته شها"),
        ("en", "sur", "sut syr dur sru sr suur ser"),
        ("en", "ace", "acr sce aec ase ce acce"),
        ("en", "jack", "jak jck jacl kack jakc jeck jaks"),
        ("en", "king", "kng kimg jing knig"),
    ],
)
def test_slips_in_short_game_words_are_mended(language, word, slips):
    with translation.override(language):
        read = {typed: search(typed).corrected.removesuffix("s") for typed in slips.split()}
    assert read == dict.fromkeys(read, word)


@pytest.mark.parametrize(
    ("typed", "meant", "how"),
    [
        ("jakc", "jack", Typo.SWAPPED),
        ("jacl", "jack", Typo.WRONG_LETTER),
        ("شور", "سور", Typo.WRONG_LETTER),
        ("jac", "jack", Typo.DROPPED),
        ("jackl", "jack", Typo.EXTRA),
        ("pack", "jack", None),
        ("jacky", "jack", None),
        ("سوم", "سور", None),
        ("jack", "jack", None),
    ],
)
def test_only_a_likely_difference_is_a_slip(typed, meant, how):
    assert slip(typed, meant) == how


@pytest.mark.parametrize("language", ["fa", "en"])
def test_real_words_are_not_replaced(language):
    unlisted = "سوم دوست زمان خارج ماه نور مشغول برادرم pack sun green period changed getting"
    with translation.override(language):
        read = {word: search(word).corrected for word in [*EVERYDAY, *unlisted.split()]}
    assert {word: corrected for word, corrected in read.items() if corrected} == {}


@pytest.mark.parametrize(
    ("language", "ranks", "suits", "question"),
    [
        (
            "fa",
            "تک دولو سه‌لو چهارلو پنج‌لو شیش‌لو هفت‌لو هشت‌لو نه‌لو ده‌لو سرباز بی‌بی شاه",
            "گشنیز خشت دل پیک",
            "{} {} چند امتیازه",
        ),
        (
            "fa",
            "آس ۲ ۳ ۴ ۵ ۶ هفت‌لو ۸ ۹ ۱۰ سرباز بی‌بی شاه",
            "خاج خشت دل پیک",
            "{} {} چند امتیاز دارد",
        ),
        (
            "fa",
            "آس دو سه چهار پنج شش هفت‌لو هشت نه‌لو ده سرباز بی‌بی شاه",
            "خاج خشت دل پیک",
            "{} {} چند امتیاز دارد",
        ),
        (
            "en",
            "ace two three four five six seven eight nine ten jack queen king",
            "clubs diamonds hearts spades",
            "what is the {} of {} worth",
        ),
    ],
)
def test_every_card_is_told_its_points(language, ranks, suits, question):
    nothing = "امتیاز ندارند|نه\\. از کارت‌های عددی|no points|No\\. Of the number cards"
    says = {0: nothing, 1: "۱ امتیاز|1 point", 2: "۲ امتیاز|2 points", 3: "۳ امتیاز|3 points"}
    wrong = {}
    for rank, rank_name in zip("A23456789TJQK", ranks.split(), strict=True):
        for suit, suit_name in zip("CDHS", suits.split(), strict=True):
            with translation.override(language):
                first = search(query := question.format(rank_name, suit_name)).entries[0]
            if not re.search(says[card_points(Cards.parse(rank + suit))], plain(first.text)):
                wrong[query] = first.title
    assert not wrong, wrong


@pytest.mark.parametrize("query", ["هفت خاج چند امتیاز دارد", "۷ خاج چند امتیازه"])
def test_seven_clubs_is_the_name_of_the_bonus(query):
    with translation.override("fa"):
        assert search(query).entries[0].title == "امتیاز خاج مال کیست؟"


@pytest.mark.parametrize(("word", "card_word"), [("اسمش", "آس"), ("صورت", "سور"), ("خالی", "خال")])
def test_a_real_word_is_not_read_as_a_game_word_with_an_ending(word, card_word):
    assert terms(word) != terms(card_word)


@pytest.mark.parametrize(
    ("address", "query", "offer"),
    [
        ("/search/", "شور چیه؟", "سور چیه؟"),
        ("/search/", "سود چند امتیازه", "سور چند امتیازه"),
        ("/en/search/", "a sir & me", "a sur & me"),
    ],
)
def test_a_doubtful_slip_is_offered_as_a_link(visitor, address, query, offer):
    page = soup(visitor.get(address, {"q": query}))
    link = page.select_one("[data-suggested] a")
    assert link.text == offer
    assert not page.select("[data-corrected]")
    page = soup(visitor.get(link["href"]))
    assert page.select_one("[name=q]")["value"] == offer
    assert page.select_one(".results a")["href"].endswith("/lessons/sur/#what")
    assert not page.select("[data-suggested], [data-nearest]")


@pytest.mark.parametrize("language", ["fa", "en"])
def test_each_page_that_an_answer_names_opens(visitor, language):
    with translation.override(language):
        named = [each.question for each in answers(language) if each.target.startswith("page:")]
        addresses = {found(question)[0] for question in named}
    assert len(addresses) > 20
    assert {each for each in addresses if visitor.get(each).status_code != 200} == set()


@pytest.mark.parametrize("language", ["fa", "en"])
def test_each_answer_leads_to_an_anchor_and_comes_first_for_its_own_questions(language):
    with translation.override(language):
        for answer in answers(language):
            if not answer.target.startswith("page:"):
                lesson, anchor = answer.target.split("#")
                assert anchor in [passage.anchor for passage in pages()[lesson].passages]
            firsts = {q: search(q).entries[0].title for q in [answer.question, *answer.asked]}
            assert {q: first for q, first in firsts.items() if first != answer.question} == {}


def test_both_languages_have_the_same_answers():
    persian, english = ([a.target for a in answers(code)] for code in ("fa", "en"))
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
