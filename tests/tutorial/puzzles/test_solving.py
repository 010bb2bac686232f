import json
import re

import pytest

from game import engine
from game.bots import solver
from game.coach import Idea, Theme, idea_for
from game.rules import HOME, Move, Rules
from game.rules.puzzle_codes import read_puzzle, write_puzzle
from game.serving import searching
from game.serving.searching import analysis_of, recent
from tests.pages import HTMX, soup, words
from tests.puzzles import (
    address,
    banked,
    best_move,
    form_for,
    make_move,
    solve,
    view_asked,
    view_at,
    worst_move,
)
from tutorial.learners.models import Learner
from tutorial.puzzles.models import PuzzleAttempt
from tutorial.puzzles.puzzle import Puzzle
from tutorial.questions.playing_out import advance


def verdict(page):
    found = page.select_one(".verdict")
    return found and found["class"][1]


def rating():
    return PuzzleAttempt.objects.rating_of(Learner.objects.get().pk).value


def has_a_second_choice(view):
    if len(view.hand) < 3:
        return False
    line = [best_move(view), analysis_of(view).best.replies[0].move]
    later = solver.view_after(solver.view_after(view, line[0]), line[1])
    return len(set(solver.margins(later).values())) > 1


@pytest.fixture
def url():
    return address(banked())


@pytest.fixture
def last_deal():
    return address(banked(Theme.LAST_DEAL, has_a_second_choice))


def test_a_program_solves_it_with_the_engine_and_a_plain_form(visitor, url):
    page = soup(visitor.get(url))
    request = json.loads(page.select_one("[data-question]")["data-question"]) | {"op": "analyse"}
    move = Move.parse(engine.answer(json.dumps(request).encode())["moves"][0]["move"])
    form = {"card": str(move.card), "take": list(map(str, move.taken))}
    answered = soup(visitor.post(page.select_one("form.move")["action"], form, follow=True))
    assert verdict(answered) == "right"
    assert rating() > 1500


def test_a_miss_is_told_the_best_move_its_theme_and_where_to_look_into_it(visitor):
    puzzle = banked()
    view, page = read_puzzle(puzzle.code), solve(visitor, f"/en{address(puzzle)}", worst_move)
    assert verdict(page) == "wrong"
    assert "The best move is" in page.select_one(".verdict").text
    assert len(page.select(".board .taken")) == len(best_move(view).cards)
    links = [link["href"].partition("?")[0] for link in page.select("#table a")]
    assert {f"/en/analysis/{view}/", "/en/puzzles/themes/guarding/"} <= set(links)
    assert "/en/lessons/guarding-the-sur/" in links
    assert rating() < 1500


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize("choose", [best_move, worst_move])
def test_a_result_gives_one_reason_and_folds_the_rest_away(visitor, theme, choose):
    page = solve(visitor, "/en" + address(banked(theme)), choose)
    (remark,) = page.select(".verdict p:not(.verdict-title)")
    sentences = len(re.findall(r"[.!?](?: |$)", words(remark)))
    assert 1 <= sentences <= (1 if choose is best_move else 2)
    assert not re.search(r"\d\.\d|%", words(remark))
    assert page.select("details.why:not([open]) [href*='/analysis/']")


@pytest.mark.parametrize(
    ("theme", "choose"),
    [(Theme.GUARDING, best_move), (Theme.GUARDING, worst_move), (Theme.LAST_DEAL, worst_move)],
)
def test_the_move_and_its_likeliest_reply_are_acted_out_but_not_on_a_reload(visitor, theme, choose):
    puzzle = banked(theme, lambda view: len(view.hand) > 1)
    view, url = read_puzzle(puzzle.code), address(puzzle)
    move = choose(view)
    reply = analysis_of(view).option(move).replies[0].move
    motions = make_move(visitor, soup(visitor.get(url)), choose).template("div")
    assert [(each["data-card"], each["data-taken"]) for each in motions] == [
        (str(each.card), str(each.taken)) for each in (move, reply)
    ]
    assert not soup(visitor.get(url)).select(".motions")


def test_nothing_of_the_answer_is_worked_out_before_it_is_given(visitor, url, monkeypatch):
    recent.clear()
    monkeypatch.delattr("game.serving.searching.analyse")
    page = soup(visitor.get(url))
    assert not page.select(".verdict, .taken, [checked], [href*='/analysis/']")
    assert "guarding" not in str(page)
    assert not Learner.objects.exists()


def test_every_move_within_the_noise_is_right(visitor, stranger):
    puzzle = banked(None, lambda view: not view.board.is_last_deal and has_twins(view))
    first, second, *_ = sorted(analysis_of(read_puzzle(puzzle.code)).accepted, key=str)
    assert verdict(solve(visitor, address(puzzle), lambda view: first)) == "right"
    assert verdict(solve(stranger, address(puzzle), lambda view: second)) == "right"


def has_twins(view):
    ranks = [card.rank for card in view.hand]
    return len(set(ranks)) < len(ranks) and len(analysis_of(view).accepted) > 1


def test_only_the_first_answer_counts_and_only_once(visitor, url):
    page = soup(visitor.get(url))
    make_move(visitor, page, worst_move)
    after = rating()
    assert verdict(make_move(visitor, page, worst_move)) == "wrong"
    late = visitor.post(url, form_for(page, best_move), headers=HTMX)
    assert (late.status_code, verdict(soup(late))) == (409, "wrong")
    visitor.post(url, {"hint": "idea"})
    visitor.post(url, {"hint": "answer"})
    assert verdict(soup(visitor.get(url))) == "wrong"
    assert (rating(), PuzzleAttempt.objects.get().hints) == (after, 0)


@pytest.mark.parametrize("choose", [best_move, worst_move])
def test_after_a_hint_nothing_is_rated(visitor, url, choose):
    before = soup(visitor.get(url)).select_one(".guidance").text
    hinted = soup(visitor.post(url, {"hint": "idea"}, follow=True))
    assert hinted.select_one(".guidance").text != before
    assert verdict(solve(visitor, url, choose))
    assert rating() == 1500


@pytest.mark.parametrize(
    ("idea", "word"),
    [
        (Idea.OWN_SURS, "bring you a sur"),
        (Idea.THEIR_SURS, "lets them make a sur"),
        (Idea.LAST_CAPTURE, "captures last"),
        (Idea.CLUBS, "clubs"),
        (Idea.CARD_POINTS, "scoring cards"),
    ],
)
def test_a_last_deals_hint_says_what_is_at_stake(visitor, idea, word):
    def turns_on_it(view):
        return idea_for(view, analysis_of(view)).idea is idea

    url = "/en" + address(banked(Theme.LAST_DEAL, turns_on_it))
    hinted = soup(visitor.post(url, {"hint": "idea"}, headers=HTMX))
    assert word in hinted.select_one(".guidance").text


def test_giving_up_is_a_miss(visitor, url):
    assert verdict(soup(visitor.post(url, {"hint": "answer"}, headers=HTMX))) == "wrong"
    assert rating() < 1500


@pytest.mark.parametrize("form", [{}, {"card": "zz"}, {"card": "\0"}, {"take": "AS"}])
def test_what_is_no_move_uses_up_nothing(visitor, url, form):
    response = visitor.post(url, form, headers=HTMX)
    assert response.status_code == 422
    assert soup(response).select_one(".talk .message")
    assert not PuzzleAttempt.objects.exists()


def test_a_last_deal_is_played_to_the_end_and_resumed_on_the_way(visitor, last_deal):
    first = soup(visitor.get(last_deal))
    second = make_move(visitor, first)
    assert (verdict(second), rating(), len(second.template("div"))) == (None, 1500, 2)
    question = second.select_one("[data-question]")["data-question"]
    for page in (make_move(visitor, first), soup(visitor.get("/puzzles/"))):
        assert page.select_one("[data-question]")["data-question"] == question
    assert verdict(solve(visitor, last_deal)) == "right"
    start = view_asked(first.select_one("[data-question]")["data-question"])
    assert start.board.turn + len(PuzzleAttempt.objects.get().line) == 48


def test_a_later_slip_in_a_last_deal_is_shown_where_it_was_made(visitor, last_deal):
    second = make_move(visitor, soup(visitor.get(last_deal)))
    missed = make_move(visitor, second, worst_move)
    assert verdict(missed) == "wrong"
    assert missed.section["data-question"] == second.section["data-question"]


@pytest.mark.parametrize(
    "view",
    [
        view_at(0),
        view_at(47),
        view_at(23, rules=HOME, scores_before=(55, 3)),
        view_at(47, rules=Rules(players=3)),
        view_at(14, rules=Rules(players=4, partners=True)),
    ],
)
def test_a_puzzle_that_is_not_in_the_bank_opens_and_is_not_rated(visitor, view):
    assert verdict(solve(visitor, f"/puzzles/p/{write_puzzle(view)}/")) == "right"
    assert rating() == 1500


def test_a_code_always_names_the_same_position():
    view = read_puzzle("74oooym19b76lvt2nt4k8kqe8s7bqczj5v9cmgt")
    assert str(view) == (
        "online_0-0_278KC7QD6H68S_56C356KD28KH45S-ACTD4HA279TS_0-0_0"
        "_AD28C-JC7C7D6H68S-3S-QCQD-9D_1_JQS"
    )


def test_a_link_that_was_cut_short_says_so(visitor, url):
    response = visitor.get(f"/en{url[:-3]}/")
    assert response.status_code == 404
    assert "cut short" in response.text


def test_a_puzzle_from_the_bank_is_marked_with_no_search(monkeypatch):
    asked = Puzzle.parse(banked().code)
    right, wrong = best_move(asked.start), worst_move(asked.start)
    searching.recent.clear()
    monkeypatch.setattr(searching, "analyse", lambda view: pytest.fail("it searched"))
    marks = [advance(asked.start, move, asked.accepted_after(())) for move in (right, wrong)]
    assert marks == [((right,), True), ((wrong,), False)]
