"""Totals and ratings that are worked out again from the facts equal the running ones."""

from random import Random

import pytest

from tests.accounts import sign_in, sign_up
from tests.conftest import new_visitor
from tests.guided import deal_real_cards, send
from tests.lessons import pass_the_quiz
from tests.pages import HTMX, soup
from tests.puzzles import best_move, solve, worst_move
from tests.questions import answer, question, right_answer, sur_question
from tutorial.exercises.exercise import Flow
from tutorial.exercises.models import Standing
from tutorial.puzzles import personal_data
from tutorial.puzzles.models import PuzzleAttempt


def act(client, rng):
    flow = rng.choice([Flow.KIND, Flow.MIXED])
    match rng.choice(
        ["right"] * 6 + ["wrong", "hint", "again", "puzzle", "puzzle", "quiz", "slip"]
    ):
        case "right":
            asked = question(rng.choice(["sur", "clubs"]), rng.random(), flow=flow)
            answer(client, asked, right_answer(asked))
        case "wrong":
            answer(client, sur_question(flow=flow), rng.choice(["0", "15"]))
        case "hint":
            client.post((asked := sur_question(flow=flow)).link, {"hint": 1}, headers=HTMX)
            answer(client, asked, "5")
        case "again":
            if missed := soup(client.get("/exercises/mistakes/")).select_one(".rows a"):
                client.post(missed["href"], {"answer": rng.choice("05")}, headers=HTMX)
        case "puzzle":
            solve(client, choose=rng.choice([best_move, worst_move]))
        case "quiz":
            pass_the_quiz(client, rng.choice(["sur", "scoring"]))
        case "slip":
            send(client, deal_real_cards(client), "5S")


@pytest.mark.parametrize("merges", [0, 2])
@pytest.mark.parametrize("seed", range(4))
def test_whatever_was_done_in_whatever_order(visitor, seed, merges):
    rng, guests = Random(seed), [new_visitor() for _ in range(merges)]
    sign_up(visitor)
    for guest in [*guests, visitor]:
        for _ in range(25):
            act(rng.choice([visitor, guest]), rng)
        if guest is not visitor:
            sign_in(guest)

    running, rebuilt = Standing.objects.values().get(), Standing.objects.get()
    rebuilt.score = rebuilt.answered = rebuilt.streak = rebuilt.best_streak = 0
    rebuilt.skills = {}
    rebuilt.rebuild()
    assert {name: getattr(rebuilt, name) for name in running} == running
    assert running["score"]

    rated = PuzzleAttempt.objects.rated(rebuilt.pk).values_list(*personal_data.RATING_FIELDS)
    ratings = list(rated.all())
    PuzzleAttempt.objects.update(**dict.fromkeys(personal_data.RATING_FIELDS))
    list(personal_data.ATTEMPTS.settle(rebuilt.pk))
    assert list(rated.all()) == ratings != []
