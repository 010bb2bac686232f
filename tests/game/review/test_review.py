import re
from dataclasses import replace
from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from django.utils import translation

from game.bots.analysis import Label
from game.coach.assessing import MoveResult
from game.review import assessing
from game.review.chart import WinChart
from game.review.results import RoundResults, states_of
from game.review.summary import RoundSummary
from game.rules import HOME, Move, Rules
from game.serving.searching import analysis_of
from game.wording.names import card_name
from tests.friends import Table
from tests.game.review.rounds import load, missed_sur, random_round
from tests.games import start_game
from tests.pages import HTMX, soup


@pytest.fixture
def url(visitor):
    return load(visitor, missed_sur())


def label(page):
    return page.select_one("[data-label]")["data-label"]


def chips(element):
    return [chip["aria-label"] for chip in element.select(".chip")]


def answered(visitor, page):
    return soup(visitor.get(page.select_one("[data-answer]")["href"]))


def test_the_first_screen_asks_for_the_summary_until_it_is_kept(visitor, url):
    asked = soup(visitor.get(url)).select_one("#summary")["hx-get"]
    summary = soup(visitor.get(asked, headers=HTMX))
    assert summary.select_one("h2").text == "Was it you, or the cards?"
    assert float(summary.select_one("[data-lost]")["data-lost"]) > 0
    assert summary.select_one("[data-luck]")
    assert len(summary.select(".all-moves a")) == 24
    assert summary.select_one(".all-moves a")["class"] == ["mistake"]
    assert summary.select(".win-chart a.costly")
    assert summary.select("a[href^='/en/lessons/']")
    assert len(summary.select(".deals .chip")) == 52
    again = soup(visitor.get(url)).select_one("#summary")
    assert ("hx-get" in again.attrs, again.text.split()) == (False, summary.text.split())


def test_a_mistake_is_set_beside_the_better_move_and_played_out(visitor, url):
    page = answered(visitor, soup(visitor.get(url, {"move": 1})))
    assert label(page) == "mistake"
    assert not page.select("#position [data-retry]")
    compared = page.select_one(".side-by-side")
    assert len(compared.select("thead .place")) == 2
    figures = [
        [float(cell.text.replace("\N{MINUS SIGN}", "-")) for cell in row.select("td")]
        for row in compared.select("tr")[1:6]
    ]
    *parts, totals = figures
    assert [sum(column) for column in zip(*parts, strict=True)] == pytest.approx(totals, abs=0.26)

    reply = soup(visitor.get(page.select_one("[data-line]")["href"]))
    move = soup(visitor.get(reply.select_one(".steps a")["href"]))
    assert chips(move.select_one("[aria-current=step]")) == ["king of diamonds"]
    assert "likely" in reply.select_one("[aria-current=step]").text
    assert (len(reply.select(".spread .place")), len(reply.select(".hand .place"))) == (6, 3)
    shared = parse_qs(urlsplit(reply.select_one("#share-link")["value"]).query)
    assert (shared["move"], shared["try"], shared["step"]) == (["1"], ["KD"], ["2"])
    back = soup(visitor.get(reply.select_one(".playout .minor a")["href"]))
    assert back.select(".side-by-side")


@pytest.mark.parametrize("prefix", ["", "/en"])
def test_a_move_leads_with_one_sentence_and_keeps_its_decimals_behind_a_tap(visitor, prefix):
    url = prefix + load(visitor, random_round(3)).removeprefix("/en")
    visitor.get(url, {"summary": 1})
    decimal, hidden = re.compile(r"\d[.٫]\d"), 0
    for number, more in product(range(1, 25), ({}, {"answer": 1})):
        page = soup(visitor.get(url, {"move": number} | more))
        sentences = re.findall(r"[.?!؟]", page.select(".verdict p")[-1].text)
        assert len(sentences) == 1 or (more and len(sentences) == 2), number
        assert page.select(".all-moves")
        for folded in page.select("#review details:not([open])"):
            hidden += bool(decimal.search(folded.extract().text)) and folded.get("id") != "share"
        assert not decimal.search(page.select_one("#review").text), number
    assert hidden >= 10


def test_a_retry_hides_the_answer_and_can_be_repeated(visitor, url):
    page = soup(visitor.get(url, {"move": 1}))
    for card, expected in (("QS", "mistake"), ("4S", "best"), ("KD", "mistake")):
        asking = soup(visitor.get(page.select_one("[data-retry]")["href"]))
        assert not asking.select("#position .verdict, .side-by-side")
        form = {each["name"]: each["value"] for each in asking.select("#position [type=hidden]")}
        page = soup(visitor.get(url, form | {"card": card}))
        assert label(page) == expected
    assert soup(visitor.get(url, {"retry": 1, "chose": 1, "card": "2D"})).select(".message")


def test_nothing_beside_a_retry_points_to_the_better_move(visitor):
    finished, hidden = random_round(3), []
    url = load(visitor, finished)
    for number, state in enumerate(states_of(finished)[:-1:2], 1):
        page = soup(visitor.get(url, {"move": number}))
        if not page.select("#position [data-retry]"):
            assert label(page) in ("best", "fine")
            continue
        played, best = finished.board.history[state.board.turn].move, best_in(state.view(0))
        with translation.override("en"):
            telling = set(map(card_name, best.cards - played.cards))
        hidden.append(number)
        marked = page.select("#position :is(.noted, .taken) [aria-label]")
        assert not telling & {each["aria-label"].partition(",")[0] for each in marked}
        assert telling & set(chips(answered(visitor, page).select_one(".verdict"))) or not telling
        page.select_one(".lately").decompose()
        assert not telling & set(chips(page.select_one("#position"))), number
        assert not page.select(".side-by-side, [data-line], .working-out")
    assert len(hidden) >= 5


def best_in(view):
    return analysis_of(view).best.move


def test_a_wrong_retry_keeps_the_answer_until_it_is_asked_for(visitor, url):
    asking = soup(visitor.get(url, {"move": 1, "retry": 1}))
    assert "4 of spades" in chips(answered(visitor, asking).select_one(".verdict"))
    for query in ({"retry": 1, "chose": 1, "card": "QS"}, {"try": "QS"}):
        page = soup(visitor.get(url, {"move": 1} | query))
        assert chips(page.select_one(".verdict")) == ["queen of spades"]
        assert not page.select(".side-by-side, #position .noted")
        shown = chips(answered(visitor, page).select_one(".verdict"))
        assert (shown[0], "4 of spades" in shown) == ("queen of spades", True)


@pytest.mark.parametrize(
    ("query", "why", "onward"),
    [
        ("move=4", "depends on the new cards", "?move=5"),
        ("move=4&step=1", "depends on the new cards", "?move=5"),
        ("move=1&step=9", "too many ways", "?move=2"),
        ("move=22&step=9", "the round is over", "?move=23"),
        ("move=24", "the round is over", ""),
    ],
)
def test_a_line_says_why_it_ends_and_leads_on(visitor, query, why, onward):
    url = load(visitor, missed_sur(), seat=1)
    end = soup(visitor.get(f"{url}?{query}&answer=1")).select_one("[data-line-end]")
    assert (why in end.text, end.a["href"]) == (True, url + onward)


def test_a_line_that_goes_on_does_not_say_that_it_ends(visitor, url):
    for query in ("move=4&answer=1", "move=4&step=1"):
        assert not soup(visitor.get(f"{url}?{query}")).select("[data-line-end]")


def test_a_last_deal_works_out_the_other_hand_and_is_played_to_its_end(visitor, url):
    state = states_of(missed_sur())[40]
    page = soup(visitor.get(url, {"move": 21, "answer": 1}))
    rows = page.select(".working-out tbody tr")
    assert all(len(chips(row)) == 4 for row in rows)
    left = [name for row in rows for name in chips(row.select("td")[-1])]
    with translation.override("en"):
        assert left == [card_name(card) for card in state.hands[1]]
    end = soup(visitor.get(url, {"move": 21, "step": 99}))
    assert len(end.select(".playout ol li")) == 8


def test_a_shared_link_keeps_the_place_and_opens_nothing_else(visitor, stranger, url):
    own = soup(visitor.get(url, {"move": 7}))
    link = own.select_one("#share-link")["value"]
    assert own.select_one("a[data-share]")["href"] == link
    theirs = soup(stranger.get(link))
    for part in ("#position .verdict", "#record"):
        assert theirs.select_one(part).text == own.select_one(part).text
    assert stranger.get(url).status_code == 403
    assert stranger.get(f"/play/shared/{url.split('/')[3]}/").status_code == 404


@pytest.mark.parametrize(
    "query",
    [
        "move=0",
        "move=۹۹۹",
        "move=x&back=1",
        "retry=1",
        "move=2&try=zz&step=x",
        "move=24&step=3&reply=%00",
    ],
)
def test_any_address_shows_a_position(visitor, url, query):
    assert soup(visitor.get(f"{url}?{query}")).select("#position .picture")


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        (Rules(players=3), None),
        (Rules(players=4), None),
        (replace(HOME, players=4, partners=True), (55, 20)),
    ],
)
def test_more_players_and_matches_are_reviewed_alike(visitor, rules, scores):
    url = load(visitor, random_round(1, rules, scores), seat=rules.players - 1)
    summary = soup(visitor.get(url, {"summary": 1}))
    assert len(summary.select(".all-moves a")) == 48 // rules.players
    page = soup(visitor.get(url + summary.select_one(".answer .button")["href"]))
    page = answered(visitor, page)
    assert len(page.select(".counted li")) == rules.sides
    assert ("Chance of the match" in page.select_one(".side-by-side").text) == bool(scores)
    board = soup(visitor.get(page.select_one("a[href*='/analysis/']")["href"]))
    assert board.select_one(".counted").text.count("Clubs") == rules.sides


def test_a_game_that_goes_on_offers_no_analysis(visitor):
    game = start_game(visitor)
    assert visitor.get(f"{game.get_absolute_url()}review/").url == game.get_absolute_url()
    table = Table.of(2)
    table.move(3)
    for person in table:
        assert not table.page(person).select("a[href*='/analysis/'], a[href*='/review/']")
        assert person.get(f"{table.url}review/?move=1&summary=1").status_code == 302


def summary_of(losses, luck, lead=-4, wins=None, drop=0):
    move = Move.parse("KD")
    moves = [
        MoveResult(2 * at, False, move, move, lost, label_for(lost, drop), win, win - drop, None)
        for at, (lost, win) in enumerate(zip(losses, wins or [0.5] * len(losses), strict=True))
    ]
    return RoundSummary(RoundResults(tuple(moves), (luck,)), lead, has_won=lead > 0)


def label_for(lost, drop):
    return Label.MISTAKE if lost >= 1.5 or drop else Label.FINE if lost else Label.BEST


@pytest.mark.parametrize(
    ("losses", "luck", "lead", "answer"),
    [
        ([2], -9, -4, "It was mostly the cards"),
        ([0.4] * 10, -3.5, -4, "It was mostly the cards"),
        ([9], -6, -4, "Some of each"),
        ([9], 4, -4, "It was mostly your moves"),
        ([3], 0, -30, "most of the gap was not your doing"),
        ([0], 0, -4, "Neither"),
        ([0.4] * 10, 0, -4, "Neither"),
        ([9], 9, 4, "The cards helped you"),
        ([9], 2.96, 4, "The cards helped you"),
        ([0], 9, 4, "Both: good cards"),
        ([0], -9, 4, "It was you"),
        ([9], 2.5, 4, "You won the round with ordinary cards"),
        ([2], 0, 4, "You won the round with ordinary cards"),
        ([9], -5, 4, "You won the round with poor cards"),
    ],
)
def test_the_answer_weighs_the_points_lost_against_the_luck(losses, luck, lead, answer):
    with translation.override("en"):
        assert answer in summary_of(losses, luck, lead).answer


def test_a_move_that_gives_the_round_away_is_the_answer_though_it_loses_no_point():
    with translation.override("en"):
        assert "a move let it slip" in summary_of([0], -9, lead=0, wins=[1], drop=1).answer


def test_a_swing_between_moves_tells_the_reply_that_brought_it(visitor, url, monkeypatch):
    results = replace(summary_of([0] * 24, 0, wins=[0.6] + [0.2] * 23).results, luck=(0,) * 6)
    monkeypatch.setattr(assessing, "assess_round", lambda *given: results)
    (swing,) = soup(visitor.get(url, {"summary": 1})).select(".turning li a")
    reply = missed_sur().board.history[1].move
    with translation.override("en"):
        assert set(chips(swing)) == set(map(card_name, reply.cards))
    assert (swing["href"], "From 60% to 20%" in swing.text) == ("?move=2", True)


def test_only_a_rise_that_the_others_moves_bring_is_called_better_than_expected():
    summary = summary_of([0] * 24, 0, wins=[0.5] * 2 + [0.9] * 3 + [0.2] * 19)
    assert [(point.number, point.is_a_relief) for point in summary.in_order] == [
        (3, True),
        (6, False),
    ]


def test_turning_points_too_close_to_tap_are_left_to_the_list():
    summary = summary_of([3, 9] + [0] * 22, 0, wins=[0.5] * 12 + [0.1] * 12)
    assert [point.number for point in summary.in_order] == [1, 2, 13]
    assert summary.in_order[-1].is_new_deal
    forward, backward = (WinChart(summary, is_rtl).markers for is_rtl in (False, True))
    assert [marker.point.number for marker in forward] == [2, 13]
    assert (forward[0].spot.x < 10, backward[0].spot.x > 90, forward[1].spot.y) == (True, True, 90)
