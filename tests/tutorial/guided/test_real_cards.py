from itertools import combinations
from random import Random

import pytest
from django.utils import translation

from game.rules import Card, Cards, Move, Round
from game.rules.codes import from_code
from game.table.models import StoredRound
from tests.games import seat_in
from tests.guided import deal_real_cards, play_cleanly, send, skip_to
from tests.pages import downloaded, soup
from tutorial.exercises.kinds.capture import NEAR_SUM, Capture
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.guided import corrections
from tutorial.guided.corrections import claims_at


@pytest.fixture
def game(visitor):
    game = deal_real_cards(visitor)
    with translation.override("en"):
        yield game


def count(client, game, answer):
    return client.post(f"{game.get_absolute_url()}count/", {"answer": answer}, follow=True)


def heading(response):
    return soup(response).h1.text.strip()


def message(response):
    return soup(response).select_one(".message, .slips").text


def test_only_a_post_deals_and_an_open_round_is_resumed(visitor):
    assert visitor.get("/play/real/").status_code == 200
    assert not StoredRound.objects.exists()
    here = visitor.post("/play/real/").url
    assert visitor.post("/play/real/").url == visitor.get("/play/real/").url == here
    assert visitor.get(f"/play/{StoredRound.objects.get().id}/").url == here


def test_a_clean_round_earns_ready(visitor, game):
    verdict = count(visitor, game, play_cleanly(visitor, game))
    assert heading(verdict) == "You are ready"
    assert "آماده‌ای" in heading(visitor.get(f"/play/real/{game.id}/"))
    assert soup(visitor.get("/")).select(".hero .bright[data-play]")


@pytest.mark.parametrize(
    ("turn", "move", "call", "name", "kind", "causes", "is_played"),
    [
        (2, "5S", {}, "missed a capture", "capture", [], False),
        (2, "5S:3S+4H", {}, "wrong cards", "capture", ["near-sum"], False),
        (12, "JS:8S+AD+QS", {}, "wrong cards", "capture", ["jack-takes-royals"], False),
        (16, "3D:7H+AS", {}, "did not call", "sur", [], True),
        (18, "JC:JD", {}, "did not call", "sur", [], True),
        (16, "JC:7H+AS", {"sur": 1}, "was no sur", "sur", ["jack-sweep"], True),
        (14, "QD:QS", {"sur": 1}, "was no sur", "sur", ["leftover"], True),
    ],
)
def test_a_slip_is_named_once_and_feeds_the_trainer(
    visitor, game, turn, move, call, name, kind, causes, is_played
):
    skip_to(game, turn)
    replies = [send(visitor, game, move, turn=turn, **call) for _twice in range(2)]
    for reply in (*replies, visitor.get(game.get_absolute_url())):
        assert name in message(reply)
    assert game.moves.count() == turn + 2 * is_played
    assert len(claims_at(seat_in(game))) == 1
    assert list(ExerciseAttempt.objects.values_list("kind", "slips")) == [(kind, causes)]


def test_a_refused_pick_comes_back_once_and_costs_nothing(visitor, game):
    learner, table = seat_in(game).learner, seat_in(game).state.board.table
    task = Capture(tuple(table), Card.parse("5S"))
    taken = next(each for each in map(Cards.of, combinations(table, 2)) if task.check(each).slips)
    for _ in range(2):
        send(visitor, game, Move(task.card, taken))
    (missed,) = ExerciseAttempt.objects.missed_by(learner)
    standing = Standing.objects.of(learner)
    assert Cards.of(missed.exercise.task.table) == table
    assert list(standing.skill("capture").suspected) == [task.check(taken).slips[0].slug]
    assert (standing.answered, standing.skill("capture").answered) == (0, 0)


def test_a_slip_that_was_put_right_still_says_what_to_practise(visitor, game):
    send(visitor, game, "5S")
    assert not soup(send(visitor, game, "5S:6H")).select(".message")
    verdict = count(visitor, game, play_cleanly(visitor, game))
    assert heading(verdict) == "A little more practice"
    assert soup(verdict).select_one("main .button")["href"] == "/en/exercises/capture/"
    assert "missed a capture" in message(verdict)


def test_the_trainers_guess_at_the_cause_is_said(visitor, game):
    skip_to(game, 2)
    assert str(NEAR_SUM.thought) in message(send(visitor, game, "5S:3S+4H"))


def test_a_sur_called_on_a_card_laid_down_is_a_slip_but_no_question(visitor, game):
    assert "Nothing was taken" in message(send(visitor, game, "9H", sur=1))
    assert (
        len(claims_at(seat_in(game))),
        ExerciseAttempt.objects.filter(due_at__isnull=False).count(),
    ) == (1, 0)


def test_picking_no_card_is_no_slip(visitor, game):
    assert visitor.post(game.get_absolute_url(), {"turn": 0, "take": "6H"}).status_code == 422
    assert send(visitor, game, "5S:6S").status_code == 422
    assert not ExerciseAttempt.objects.exists()


def test_the_first_count_stands_and_an_unreadable_one_costs_nothing(visitor, game):
    skip_to(game, 24)
    total = play_cleanly(visitor, game)
    assert count(visitor, game, "many").status_code == 422
    count(visitor, game, total + 40)
    verdict = count(visitor, game, total)
    assert f"Your pile comes to {total} points" in message(verdict)
    assert soup(verdict).select_one("main .button")["href"] == "/en/exercises/score/"
    assert ExerciseAttempt.objects.filter(kind="score").count() == 1
    (claim,) = downloaded(visitor)["real_cards"]
    assert claim.pop("at")
    assert claim == {"game": str(game.id), "turn": 47, "about": "count", "said": str(total + 40)}


def test_the_table_gives_nothing_away(visitor, game):
    skip_to(game, 16)
    before, after = visitor.get(game.get_absolute_url()), send(visitor, game, "3D:7H+AS", sur=1)
    assert "3D:" not in before.text
    assert "Well called: 5 points" in message(after)
    for page in (before, send(visitor, game, "9D")):
        table = soup(page).select_one("#table")
        assert not table.select("[data-moves], .running-sum")
        table.select_one("button[name=sur]").decompose()
        words = table.get_text(" ").lower().split()
        assert [word for word in words if word.startswith(("sur", "point", "club"))] == []


def test_until_the_count_the_round_is_open_and_nothing_tells_its_score(visitor, game):
    play_cleanly(visitor, game)
    assert heading(visitor.get("/en/play/real/", follow=True)) == "Count your pile"
    assert soup(visitor.get("/en/play/")).select(f"a[href='{game.get_absolute_url()}']")
    assert StoredRound.objects.get().totals is None
    assert visitor.get(f"/play/{game.id}/review/").status_code != 200


def test_a_round_is_its_players_alone_and_has_one_page(visitor, stranger, game):
    assert send(stranger, game, "5S").status_code == 403
    assert visitor.get(f"/play/first/{game.id}/").status_code == 404
    visitor.post(f"/play/{game.id}/", {"turn": 0, "card": "5S"})
    assert game.moves.count() == 0


@pytest.mark.parametrize("code", ["online", "home.one-round", "home.one-round.jack-sur"])
def test_the_count_and_the_calls_follow_the_rules_of_the_round(code):
    rng, rules, denied = Random(code), from_code(code), 0
    for _ in range(150):
        state = Round.shuffled(rng, rules)
        while not state.is_over:
            board = state.board
            move = max(state.legal_moves(), key=lambda each: len(each.taken))
            if move.taken and move.taken == board.table:
                slip = corrections.of_sur(move, board)
                assert slip.task.solution() == board.sur_for(move)
                assert not slip.verdict.right
                denied += slip.task.denied is not None
            state = state.play(move)
        assert corrections.own_pile(state.board).solution() == state.result().totals[0]
    assert bool(denied) == (code != "online")
