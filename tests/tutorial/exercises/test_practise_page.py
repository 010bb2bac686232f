"""Practise is three things, and the drills hold the rest."""

import pytest

from tests.pages import soup
from tests.questions import answer, sur_question
from tutorial.exercises.kinds import KINDS


def links(client, path):
    return [link["href"] for link in soup(client.get(path)).select("main a:not(.minor a)")]


def test_practise_offers_today_puzzles_and_drills(visitor):
    answer(visitor, sur_question(), "15")
    assert links(visitor, "/exercises/") == ["/today/", "/puzzles/", "/exercises/drills/"]


def test_the_drills_hold_every_skill_and_the_mistakes_once_there_are_any(visitor):
    always = {f"/exercises/{slug}/" for slug in (*KINDS, "practise", "test", "streak")}
    assert set(links(visitor, "/exercises/drills/")) == always
    answer(visitor, sur_question(), "15")
    assert set(links(visitor, "/exercises/drills/")) == {*always, "/exercises/mistakes/"}


@pytest.mark.parametrize("path", ["/exercises/", "/exercises/drills/"])
def test_a_link_still_sets_the_rules(visitor, path):
    visitor.get(path, {"rules": "home"})
    assert soup(visitor.get("/exercises/sur/")).select_one("[data-rules]")["data-rules"] == "home"
    assert visitor.get(path, {"rules": "zzz"}).status_code == 404
