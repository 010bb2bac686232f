"""Each way of reaching a last deal that is too large to solve gets an answer that says so."""

import re

import pytest
from cachetools import LRUCache
from django.utils import translation

from game.arena.costs import FORMATS, crowded_round, worst_table
from game.rules.puzzle_codes import write_puzzle
from game.rules.record_text import write_record
from game.serving import searching
from game.table import advice
from tests.games import move_form
from tests.pages import soup

NOTE = "so this is an estimate"
STATE = crowded_round()
VIEW = STATE.view(0)


def text_of(response):
    assert response.status_code == 200
    return soup(response).select_one("main").get_text(" ")


def test_the_analysis_board_says_so_and_plays_out_a_likely_line(visitor):
    assert NOTE in text_of(visitor.get(f"/en/analysis/{VIEW}/"))
    line = text_of(visitor.get(f"/en/analysis/{VIEW}/", {"step": 2}))
    assert "What might follow" in line
    assert NOTE in line
    assert "With best play" not in line


def test_a_crowded_table_that_can_be_solved_has_no_such_note(visitor):
    table = "2 4 6 8 10 " * 4
    query = {"go": 1, "deal": 6, "hand": "A A A 3", "table": table, "to-come": "A 3 3 5"}
    board = visitor.get("/en/analysis/", query).url
    assert NOTE not in text_of(visitor.get(board))
    assert "With best play" in text_of(visitor.get(f"{board}&step=2"))
    assert NOTE not in text_of(visitor.get(f"/en/analysis/{worst_table(FORMATS[0])}/"))


def test_a_puzzle_says_so_and_ends_at_its_first_move(visitor):
    url = f"/en/puzzles/p/{write_puzzle(VIEW)}/"
    assert NOTE in text_of(visitor.post(url, {"hint": "idea"}, follow=True))
    best = searching.analysis_of(VIEW).best.move
    answered = text_of(visitor.post(url, move_form(STATE, best), follow=True))
    assert "Right!" in answered
    assert NOTE in answered
    assert "With best play" not in answered


def test_the_review_of_a_loaded_record_says_so(visitor):
    state = STATE
    while not state.is_over:
        state = state.play(state.legal_moves()[0])
    review = visitor.post("/en/play/load/", {"text": write_record(state, 0)}).url
    assert NOTE in text_of(visitor.get(review, {"move": 21}))
    assert NOTE not in text_of(visitor.get(review, {"move": 23}))
    summary = text_of(visitor.get(review, {"summary": 1}))
    assert re.findall(r"At move (\d+) the deal could go in too many ways", summary) == ["21"]


@pytest.mark.parametrize("names_the_move", [False, True])
def test_a_hint_at_the_table_says_so_and_calls_no_move_the_best(names_the_move):
    with translation.override("en"):
        message = advice.hint(VIEW, names_the_move=names_the_move).message
    assert NOTE in message
    assert "The best move" not in message


def test_large_analyses_push_others_out_of_memory(monkeypatch):
    assert searching.recent.maxsize == searching.MOST_BYTES_KEPT
    views = [worst_table(rules) for rules in FORMATS]
    searching.recent.clear()
    found = list(map(searching.analysis_of, views))
    sizes = [len(searching.recent[str(view)]) for view in views]
    assert searching.recent.currsize == sum(sizes)
    assert max(sizes) < searching.MOST_BYTES_KEPT / 20

    monkeypatch.setattr(searching, "recent", LRUCache(max(sizes), searching.recent.getsizeof))
    monkeypatch.setattr(searching, "analyse", dict(zip(views, found, strict=True)).pop)
    assert list(map(searching.analysis_of, views)) == found
    assert 0 < len(searching.recent) < len(views)
    assert searching.analysis_of(views[-1]) == found[-1]
