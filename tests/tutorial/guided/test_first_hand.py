import pytest
from django.utils import translation

from game.table.models import StoredRound
from tests.accounts import sign_in, sign_up
from tests.games import move_form
from tests.guided import send, skip_to
from tests.pages import HTMX, soup
from tutorial.exercises.models import ExerciseAttempt
from tutorial.guided import script as scripts
from tutorial.guided.script import script
from tutorial.learners.models import Learner

FIRST_CARD = {"turn": 0, "card": "AH"}
pytestmark = pytest.mark.usefixtures("english")


@pytest.fixture
def game(visitor):
    visitor.post("/en/play/first/", FIRST_CARD)
    return StoredRound.objects.get()


def guidance(response):
    return soup(response).select_one(".guidance").text


def checked(response):
    return {each["value"] for each in soup(response).select("input[checked]")}


def test_looking_at_the_opening_stores_nothing(visitor):
    asked = soup(visitor.get("/en/play/first/"))
    assert asked.h1.text == "Which rules will you play?"
    usual = asked.select_one(".tile[aria-current]")["href"]
    assert "The aim" in guidance(visitor.get(usual, follow=True))
    assert "The aim" in guidance(visitor.get("/en/play/first/"))
    assert visitor.cookies["rules"].value == "online"
    assert not Learner.objects.exists()


@pytest.mark.parametrize(("rules", "sur_points"), [("online", 15), ("home", 5), ("home.4", 5)])
def test_a_jack_sur_is_taught_and_scored_only_where_it_counts(visitor, rules, sur_points):
    visitor.get("/en/play/first/", {"rules": rules})
    visitor.post("/en/play/first/", FIRST_CARD)
    game = StoredRound.objects.get()
    step = next(each for each in script().steps if each.teaches == "jack sur")
    skip_to(game, step.turn)
    assert ("10" in guidance(visitor.get(game.get_absolute_url()))) == (rules == "online")
    send(visitor, game, step.play)
    board = game.replay().board
    assert (board.sur_points[0], board.rules.players, board.rules.target) == (sur_points, 2, None)


def test_the_first_card_counts_once_however_often_it_is_sent(visitor, game):
    assert visitor.post("/en/play/first/", FIRST_CARD, headers=HTMX).status_code == 200
    assert [str(each) for each in StoredRound.objects.get().moves.all()] == ["AH:TD", "4H"]


def test_it_is_played_through_without_a_script_showing_every_step(visitor, game):
    shown = []
    while not (state := game.replay()).is_over:
        page = visitor.get(game.get_absolute_url())
        shown.append(page.context["step"])
        if onward := soup(page).select_one("[name=read]"):
            page = visitor.get(game.get_absolute_url(), {"read": onward["value"]})
            shown.append(page.context["step"])
        reply = visitor.post(game.get_absolute_url(), move_form(state, shown[-1].play))
        assert reply.url == game.get_absolute_url()
    end = visitor.get(game.get_absolute_url())
    assert "Now count your pile" in soup(end).select_one(".counting-rule").text
    assert list({id(step): step for step in shown}.values()) == list(script().steps[1:-1])
    assert soup(end).select_one("main .button")["href"] == "/en/lessons/the-game/steps/"
    assert not ExerciseAttempt.objects.exists()
    assert "The aim" in guidance(visitor.get("/en/play/first/?rules=online"))


@pytest.mark.parametrize(
    ("turn", "move", "status", "said", "picked"),
    [
        (2, "9H", 200, "you may play any card", {"5S"}),
        (2, "4D:3S+4H", 200, "you may play any card", {"5S"}),
        (2, "5S", 422, "Tap what it takes too", {"5S"}),
        (2, "5S:3S", 422, "5 + 3 = 8", {"5S"}),
        (6, "9H:5D", 422, "so it stays", {"9H"}),
        (12, "JS:8S+AD+QS", 422, "takes no queen or king", {"JS"}),
        (22, "2C:9D", 200, "fewer clubs", {"2C", "9C"}),
        (16, "JC:7H+AS", 200, "you miss a sur worth 5", {"3D"}),
        (18, "9D", 200, "you miss a sur worth 10", {"JC"}),
        (2, "KD", 422, "not in your hand", set()),
    ],
)
def test_other_cards_are_answered_and_not_played(visitor, game, turn, move, status, said, picked):
    skip_to(game, turn)
    reply = send(visitor, game, move)
    assert (reply.status_code, checked(reply), game.moves.count()) == (status, picked, turn)
    assert said in soup(reply).select_one(".message").text
    assert reply.context["step"].play


def test_a_form_from_an_earlier_turn_plays_nothing(visitor, game):
    assert visitor.post(game.get_absolute_url(), {"turn": 0, "card": "5S"}).status_code == 409
    assert game.moves.count() == 2


def test_it_is_resumed_from_everywhere_and_after_signing_in(visitor, stranger, game):
    skip_to(game, 12)
    with translation.override("fa"):
        sign_up(stranger)
        sign_in(visitor)
    here = f"/en/play/first/{game.id}/"
    for path in ("/en/play/first/", f"/en/play/{game.id}/"):
        assert stranger.get(path).url == here
    assert soup(stranger.get("/en/play/")).select(f"a[href='{here}']")
    assert "A jack" in guidance(stranger.get(here))


def test_a_round_outlives_a_rewritten_script(visitor, game, monkeypatch):
    rewritten = scripts.read_script(
        scripts.FILE.read_text("utf-8").replace("4H", "XX").replace("4S", "4H").replace("XX", "4S")
    )
    monkeypatch.setattr("tutorial.guided.first_hand.script", lambda: rewritten)
    assert "any card you like" in guidance(visitor.get(game.get_absolute_url()))
    assert send(visitor, game, "9H").status_code == 200
    assert game.moves.count() == 4
