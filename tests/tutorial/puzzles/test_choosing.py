from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from game.coach import Theme
from tests.pages import soup
from tests.puzzles import address, banked, best_move, solve, worst_move
from tutorial.puzzles import bank
from tutorial.puzzles.glicko import Encounter, Rating, rating_after


def code_at(client, url):
    return soup(client.get(url)).select_one("#table")["data-here"].split("/")[3]


def set_clock(monkeypatch, hour, minute):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2027, 3, 1, hour, minute, tzinfo=UTC))


def test_a_reload_dodges_nothing_and_an_answer_brings_a_new_one(visitor):
    met = []
    for choose in (best_move, worst_move, best_move):
        met.append(code_at(visitor, "/puzzles/"))
        assert code_at(visitor, "/puzzles/") == met[-1]
        solve(visitor, "/puzzles/", choose)
    assert len(set(met)) == 3


def test_a_hint_dodges_nothing(visitor):
    code = code_at(visitor, "/puzzles/")
    visitor.post(f"/puzzles/p/{code}/", {"hint": "idea"})
    assert code_at(visitor, "/puzzles/") == code


def test_a_theme_keeps_to_itself_until_it_runs_out(visitor, monkeypatch):
    url, two = "/puzzles/themes/clubs/", bank.easiest_first(Theme.CLUBS)[:2]
    assert bank.by_code()[code_at(visitor, url)].theme == Theme.CLUBS
    monkeypatch.setattr(bank, "easiest_first", lambda theme: two)
    for choose in (best_move, worst_move):
        assert solve(visitor, url, choose).select_one(".next-step a")["href"] == url
    themes = visitor.get(f"/en{url}", follow=True).text
    assert "You have tried every one" in themes
    assert "Solved 1 of 2" in themes
    assert visitor.get("/puzzles/themes/nothing/").status_code == 404


def test_a_verdict_links_to_its_theme_once(visitor, stranger):
    url = "/puzzles/themes/clubs/"
    for client, start in ((visitor, url), (stranger, address(banked(Theme.CLUBS)))):
        assert len(solve(client, start).select(f"a[href='{url}']")) == 1


def test_the_daily_puzzle_is_everyones_and_changes_at_midnight_in_tehran(
    visitor, stranger, monkeypatch
):
    solve(stranger)
    set_clock(monkeypatch, 0, 0)
    today = code_at(visitor, "/puzzles/daily/")
    set_clock(monkeypatch, 20, 29)
    assert code_at(stranger, "/puzzles/daily/") == today
    set_clock(monkeypatch, 20, 30)
    assert code_at(visitor, "/puzzles/daily/") != today
    late = solve(visitor, f"/en/puzzles/p/{today}/")
    assert "1 March" in late.select_one("#result").text


@pytest.mark.parametrize("is_solved", [False, True])
def test_after_midnight_a_reload_calls_it_yesterdays_and_leads_to_todays(
    visitor, monkeypatch, is_solved
):
    def seen():
        page = soup(visitor.get(here))
        assert page.h1.text.strip() in page.title.text
        return page.h1.text.strip(), bool(page.select("main a[href='/en/puzzles/daily/']"))

    set_clock(monkeypatch, 20, 29)
    here = f"/en/puzzles/p/{code_at(visitor, '/puzzles/daily/')}/"
    if is_solved:
        solve(visitor, here)
    assert seen() == ("Daily puzzle", False)
    set_clock(monkeypatch, 20, 30)
    assert seen() == ("Yesterday’s puzzle", True)
    assert not soup(visitor.get("/puzzles/themes/")).select(".rows .done, .rows .ticked")


@pytest.mark.parametrize("share_solved", [0, 0.5, 1])
def test_the_question_mark_goes_after_about_a_dozen_puzzles(share_solved):
    for learner in range(20):
        rating, met, rng = Rating(), set(), Random(learner)
        while rating.is_provisional:
            met.add((puzzle := bank.next_for(learner, rating.value, met)).code)
            encounter = Encounter(Rating(puzzle.rating, 0), rng.random() < share_solved)
            rating = rating_after(rating, [encounter])
        assert 10 <= len(met) <= 14


@pytest.mark.parametrize(("choose", "sign"), [(best_move, "✅"), (worst_move, "❌")])
def test_the_result_to_send_spoils_nothing(visitor, stranger, monkeypatch, choose, sign):
    set_clock(monkeypatch, 9, 0)
    told, link = solve(visitor, "/puzzles/daily/", choose).select_one("#result").text.split("\n")
    assert told.startswith(sign)
    assert "۱۰ اسفند" in told
    assert soup(stranger.get(link)).select_one("form.move")


def test_no_daily_puzzle_returns_before_every_trap_has_had_its_day():
    traps = {puzzle for puzzle in bank.easiest_first() if puzzle.is_greed_wrong}
    assert {bank.daily(date(2027, 1, 1) + timedelta(days)) for days in range(len(traps))} == traps
