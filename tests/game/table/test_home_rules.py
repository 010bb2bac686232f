from dataclasses import replace

import pytest

from game.rules import HOME, ONLINE, Cards, Move
from game.rules.board import Board
from game.rules.cards import DECK
from game.table.models import StoredMatch
from game.wording.moves import narrate
from tests.games import play_again, play_out, seat_in, start_game
from tests.pages import soup


def test_the_lobby_starts_with_the_readers_own_rules(visitor):
    visitor.get("/play/?rules=home.to-63")
    options = soup(visitor.get("/play/")).select("[name=rules]")
    assert [(each["value"], each.has_attr("checked")) for each in options] == [
        ("online", False),
        ("home", False),
        ("home.to-63", True),
    ]
    game = start_game(visitor, rules="home.to-63", players=3)
    assert game.match.rules == replace(HOME, players=3, target=63)
    assert (
        soup(visitor.get(game.get_absolute_url())).select_one("[data-rules]").text == "قانون دلخواه"
    )


@pytest.mark.parametrize(
    ("rules", "choice", "partners"),
    [("home", "", True), ("home", "off", False), ("online", "", False), ("online", "on", True)],
)
def test_four_play_in_partners_under_home_unless_they_say_not(visitor, rules, choice, partners):
    game = start_game(visitor, players=4, rules=rules, partners=choice)
    assert game.match.rules.partners is partners


def test_partners_with_three_is_refused_with_the_reason(visitor):
    response = visitor.post("/play/", {"players": 3, "partners": "on", "level": "casual"})
    assert "چهار نفر" in soup(response).select_one("details[open] .message").text
    assert not StoredMatch.objects.exists()


@pytest.mark.parametrize("seating", [{"players": 3}, {"players": 4, "partners": "on"}])
def test_a_match_runs_to_its_target_with_the_deal_passing_on(visitor, seating):
    game = start_game(visitor, rules="home", **seating)
    rules, own_score, seats = game.match.rules, 0, []
    while True:
        seats.append(seat_in(game).number)
        assert game.scores_before[rules.side_of(seats[-1])] == own_score
        page = soup(play_out(visitor, game))
        own_score += game.replay().result().totals[rules.side_of(seats[-1])]
        scores = [int(cell.text) for cell in page.select(".match-sheet .total td")]
        assert scores[0] == own_score
        is_decided = max(scores) >= 62 and scores.count(max(scores)) == 1
        assert bool(page.select("[data-match-winner]")) == is_decided
        assert bool(soup(visitor.get("/play/")).select("#unfinished")) != is_decided
        game = play_again(visitor, game)
        if is_decided:
            break
    assert seats == [-number % rules.players for number in range(len(seats))]
    assert not any(game.scores_before)


@pytest.mark.parametrize(
    ("move", "rules", "state", "news"),
    [
        ("5S:6H", HOME, {"turn": 40}, "دست آخر سور ندارد"),
        ("5S:6H", HOME, {"scores_before": (50, 0)}, "سور حساب نمی‌شود"),
        ("5S:6H", HOME, {"sur_points": (0, 5)}, "پاک می‌شود"),
        ("JS:JH", HOME, {}, "سور سرباز نداریم"),
        ("5S:6H", ONLINE, {"turn": 40, "sur_points": (0, 5)}, "سور! ۵ امتیاز<"),
    ],
)
def test_the_table_says_when_a_switch_changes_an_outcome(move, rules, state, news):
    move, state = Move.parse(move), dict(state)
    seen = Cards.of(DECK[: 4 + state.pop("turn", 0)])
    board = Board.start(DECK[:4], rules)._replace(table=move.taken, seen=seen, **state)
    assert news in narrate(board, move, None)
