"""Learners simulated at a lesson's three questions."""

import re
from random import Random

from django.utils import translation

from tests import oracle
from tests.tutorial.exercises.test_kinds import possible_answers
from tests.tutorial.exercises.test_simulated_learners import capture_with, score_with, sur_with
from tutorial.exercises.kinds import KINDS
from tutorial.lessons.models import QUESTIONS, Quiz
from tutorial.questions.position import position_of
from tutorial.questions.sheet import Sheet

#: The guide's five mistakes, and the lessons that teach each one's point.
MISTAKES = {
    "own-card": ["making-eleven", "common-mistakes"],
    "suits-must-match": ["at-a-glance", "making-eleven", "common-mistakes"],
    "jack-takes-royals": ["jack-queen-king", "common-mistakes"],
    "most-cards": ["scoring", "common-mistakes"],
    "jack-sweep": ["sur", "common-mistakes"],
}
#: What the written questions' options say, for those who believe it.
BELIEFS = {
    "jack-takes-royals": "too; the second is no sur",
    "jack-sweep": "stays; the second is a sur",
}
BELIEVING = {"capture": capture_with, "sur": sur_with, "score": score_with}


def knowing(task):
    if task.slug in KINDS:
        return oracle.right_answers(task.slug, position_of(task), task.rules)[0]
    return re.split("[ :+]", str(task.solution()))


def believing(slip):
    def answer(task):
        typed = None
        if task.slug in BELIEVING and slip in [each.slug for each in task.slips]:
            typed = BELIEVING[task.slug](slip, position_of(task))
        elif task.slug == "choice" and slip in BELIEFS:
            typed = [str(at) for at, text in enumerate(task.option) if BELIEFS[slip] in text]
        return typed or knowing(task)

    return answer


def plausible_answers(task):
    """A shrewd guesser taps at most two cards, and types a number near the right one."""
    position = position_of(task)
    cards = position.get("table", position.get("cards"))
    few = oracle.subsets(cards.split())[1:] if isinstance(cards, str) else []
    few = [each for each in few if len(each) <= 2]
    match task.slug:
        case "choice":
            return [[str(at)] for at in range(len(task.option))]
        case "points" | "score":
            return [[str(max(task.solution() - 2, 0) + more)] for more in range(5)]
        case "find":
            return [each for each in oracle.subsets(cards.split()) if len(each) in (2, 3)]
        case "capture":
            return [["nothing"], *few]
        case "play":
            return [[card, *taken] for card in position["hand"].split() for taken in few]
    return possible_answers(task.slug, position)


def guessing(rng):
    return lambda task: rng.choice(plausible_answers(task))


def is_right(task, answer):
    sheet = Sheet.filled_in(task, answer(task))
    while sheet.verdict is None:
        assert not sheet.error, sheet.error
        sheet = Sheet.filled_in(task, [*task.steps_in(sheet.typed), *answer(sheet.task)])
    return sheet.verdict.right


def papers(lesson, count):
    quizzes = (Quiz(lesson=lesson, seed=f"{lesson}{seed}") for seed in range(count))
    with translation.override("en"):
        return [[quiz.task(number) for number in range(QUESTIONS)] for quiz in quizzes]


def pass_rate(papers, answer, stars=QUESTIONS):
    earned = (sum(is_right(task, answer) for task in paper) for paper in papers)
    return sum(each >= stars for each in earned) / len(papers)


def guessers_pass_rate(papers, each, stars=QUESTIONS):
    return pass_rate(papers * each, guessing(Random(1)), stars)
