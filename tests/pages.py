"""Reading pages, and acting on them as a learner would."""

import json
from random import Random

from bs4 import BeautifulSoup

from game.rules import ONLINE
from game.table.models import Game
from tests.oracle import right_answers
from tutorial.exercises.kind import Difficulty
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.position import position_of, task_from
from tutorial.exercises.question import Question

HTMX = {"HX-Request": "true"}


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def task(kind, rules=ONLINE, **position):
    return task_from(KINDS[kind], position, rules)


def question(kind="capture", seed=0, **fields):
    return Question(KINDS[kind].generate(Random(seed), Difficulty.EASY), Difficulty.EASY, **fields)


def right_answer(asked):
    return right_answers(asked.task.slug, position_of(asked.task), asked.task.rules)[0]


def sur_question(**fields):
    """Its answer is 5; answering 0 is the slip `royal-sur`."""
    return Question(task("sur", table="QS", card="QH"), Difficulty.EASY, **fields)


def answer(client, asked, typed, **extra):
    return client.post(asked.link, {"answer": typed, **extra}, headers=HTMX)


def position_on(page):
    return json.loads(page.select_one("[data-question]")["data-question"])


def start_game(client, **choices):
    response = client.post("/play/", {"players": 2, "level": "casual", **choices})
    return Game.objects.get(id=response.url.split("/")[-2])


def move_form(state, move=None):
    move = move or state.legal_moves()[0]
    return {"turn": state.board.turn, "card": str(move.card), "take": list(map(str, move.taken))}


def play_out(client, game):
    while not (state := game.replay()).is_over:
        response = client.post(game.get_absolute_url(), move_form(state), headers=HTMX)
        assert response.status_code == 200
    game.refresh_from_db()
    return response
