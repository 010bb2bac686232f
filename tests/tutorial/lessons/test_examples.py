import pytest
from bs4 import BeautifulSoup
from django.utils import translation

from tutorial.lessons.lesson import parse_lesson
from tutorial.lessons.page import Page


def piles_drawn(fields):
    text = f"---\ntitle: t\nsummary: s\nminutes: 2\n---\n```example\n{fields}\n```\n"
    with translation.override("en"):
        lesson = parse_lesson(1, "draft", text)
        page = BeautifulSoup(Page(lesson).render_block(lesson.blocks[0]), "html.parser")
    return [
        [card["aria-label"] for card in pile.select(".card")] for pile in page(class_="to-pile")
    ]


def test_each_capture_draws_the_played_card_in_the_pile():
    assert piles_drawn("table: 6C 2H 4D KS\nplay: 5S") == [
        ["5 of spades", "6 of clubs"],
        ["5 of spades", "2 of hearts", "4 of diamonds"],
    ]


@pytest.mark.parametrize("fields", ["table: KH\nplay: JS", "table: 5H\nplay: 5S\nrefuse: 5H"])
def test_a_card_that_stays_or_is_refused_adds_nothing(fields):
    assert piles_drawn(fields) == []
