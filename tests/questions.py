"""Questions, and answering them as a learner would."""

import json
from random import Random

from game.rules import ONLINE
from tests.oracle import right_answers
from tests.pages import HTMX
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.questions.position import position_of, task_from


def task(kind, rules=ONLINE, **position):
    return task_from(KINDS[kind], position, rules)


def question(kind="capture", seed=0, **fields):
    return Exercise(KINDS[kind].generate(Random(seed), Difficulty.EASY), Difficulty.EASY, **fields)


def right_answer(asked):
    return right_answers(asked.task.slug, position_of(asked.task), asked.task.rules)[0]


def sur_question(**fields):
    """Its answer is 5; answering 0 is the slip `royal-sur`."""
    return Exercise(task("sur", table="QS", card="QH"), Difficulty.EASY, **fields)


def answer(client, asked, typed, **extra):
    return client.post(asked.link, {"answer": typed, **extra}, headers=HTMX)


def position_on(page):
    return json.loads(page.select_one("[data-question]")["data-question"])
