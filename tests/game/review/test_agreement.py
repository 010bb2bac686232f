"""A label, its figures and its sentence agree, and a move is credited to whoever chose it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation

from game.bots.analysis import INACCURATE_DROP, Label, analyse, gravity
from game.coach.assessing import assess_move
from game.coach.comparing import is_better
from game.review.pictures import unnamed_scene
from game.review.study import PositionLink, Study
from game.rules import HOME, Round
from game.table.models import StoredMatch, StoredMove
from tests.game.bots.positions import RULE_SETS, mover_view, states
from tests.game.review.rounds import load, missed_sur, random_round
from tests.games import recast
from tests.pages import soup, words

RECORDS = Path(__file__).parents[1] / "coach/records"


def review_of(visitor, name):
    return visitor.post("/en/play/load/", {"text": (RECORDS / f"{name}.txt").read_text()}).url


@pytest.mark.parametrize("rules", RULE_SETS)
def test_no_label_belies_the_chance_or_the_points_beside_it(rules):
    for view in map(mover_view, [*states(rules, 21), *list(states(rules, 22))[24:]]):
        analysis = analyse(view, width=60)
        best, top = analysis.best, max(option.percent for option in analysis.options)
        for option in analysis.options:
            result = assess_move(view, analysis, option.move)
            study = Study(unnamed_scene(view), analysis, option.move, PositionLink("/", {}))
            assert not is_better(analysis, option.move, best.move)
            if study.is_costly:
                assert result.drop >= 0
                assert result.drop >= INACCURATE_DROP or result.points_lost > 0.5
                assert study.is_behind
            else:
                assert top - option.percent < INACCURATE_DROP
            rarer = (other.move for other in analysis.options if other.percent < option.percent)
            assert all(
                gravity(analysis.judge(move).label) >= gravity(result.label) for move in rarer
            )
            if result.label is Label.BEST:
                assert option.percent == top
            if study.is_behind:
                assert option.percent <= best.percent
                with translation.override("en"):
                    gain = re.search(r"you gain about (\d+)", study.gist + study.more_reasons)
                assert not gain or int(gain[1]) == round(result.points_lost)


def test_a_move_that_loses_the_tie_is_shown_by_its_chance(visitor):
    url = review_of(visitor, "losing-move-called-best")
    page = soup(visitor.get(url, {"move": 21}))
    shown = [words(each) for each in page.select(".verdict-title, .in-depth .badge")]
    assert shown == ["Mistake", "Chance of winning: 0%"]
    summary = soup(visitor.get(url, {"summary": 1}))
    assert "a move let it slip" in summary.select_one(".headline").text
    assert summary.select_one(".answer .button")["href"] == "?move=21"
    assert words(summary.select_one(".turning li a:has(.costly)[href='?move=21']")).endswith(
        "From 100% to 0%"
    )


def test_a_win_with_some_luck_is_not_said_to_have_had_none(visitor):
    summary = soup(visitor.get(review_of(visitor, "won-without-luck"), {"summary": 1}))
    assert words(summary.select_one("[data-luck]").parent).endswith("+2.5 Ordinary cards")
    assert summary.select_one(".headline").text.startswith("You won the round with ordinary cards")


def test_a_match_is_reviewed_by_the_chance_of_the_match_alone(visitor):
    url = load(visitor, random_round(1, HOME, (10, 55)))
    summary = soup(visitor.get(url, {"summary": 1}))
    assert "the match" in summary.select_one("#chances").text
    page = soup(visitor.get(url + summary.select_one(".answer .button")["href"] + "&answer=1"))
    rows = [words(row) for row in page.select(".side-by-side tfoot th")]
    assert rows == ["In all", "Chance of the match"]


@pytest.mark.parametrize("moves", [3, 24])
def test_a_stand_ins_moves_are_neither_praised_nor_blamed_on_the_person(visitor, moves):
    url = load(visitor, missed_sur())
    recast(StoredMatch.objects.all(), way=StoredMatch.Way.BY_LINK)
    StoredMove.objects.filter(turn__in=range(0, 2 * moves, 2)).update(chooser="bot", level="strong")
    summary = soup(visitor.get(url, {"summary": 1}))
    assert f"A bot played {moves} of your 24 moves" in words(summary)
    assert len(summary.select(".all-moves .stood-in")) == moves
    blamed = [link["href"] for link in summary.select(".turning li a:has(.costly)")]
    assert all(int(href.removeprefix("?move=")) > moves for href in blamed)
    assert bool(blamed) == bool(summary.select("[data-lost]")) == (moves < 24)
    assert "Well played" not in words(summary)
    assert "The bot played for you:" in words(soup(visitor.get(url, {"move": 1})))


def test_a_round_that_ends_a_match_the_other_way_says_so(visitor):
    finished = random_round(1, replace(HOME, sur_limit=None))
    loser = finished.board.result().ranking[1]
    scores = [61 * (side == loser) for side in range(2)]
    moves = [turn.move for turn in finished.board.history]
    finished = Round.deal(finished.deck, finished.board.rules, scores).play_all(moves)
    headlines = [
        soup(visitor.get(load(visitor, finished, seat), {"summary": 1}))
        .select_one(".headline")
        .text
        for seat in (loser, 1 - loser)
    ]
    assert headlines == [
        "You lost this round, but won the match.",
        "You won this round, but lost the match.",
    ]
