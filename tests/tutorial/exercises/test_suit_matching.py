from random import Random

import pytest

from tests.pages import soup
from tests.questions import answer, right_answer, task
from tests.tutorial.exercises.test_simulated_learners import believing, practise
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds.capture import Capture
from tutorial.exercises.kinds.kind import Difficulty

SLIP = "suits-must-match"
MISSES = ("6H KD", "nothing")
FINDS_IN_SUIT = ("6S KD", "6S")


def slips_named(client, answers):
    for table, typed in answers:
        asked = Exercise(task("capture", table=table, card="5S"), Difficulty.EASY)
        yield [each["data-slip"] for each in soup(answer(client, asked, typed)).select(".slip")]


def test_it_is_named_once_the_suit_is_all_that_parts_the_found_from_the_missed(visitor):
    named = list(slips_named(visitor, [MISSES, FINDS_IN_SUIT, MISSES, MISSES]))
    assert named == [[], [], [], [SLIP]]


@pytest.mark.parametrize(
    "answers",
    [
        [MISSES] * 5,
        [("6H KD", "6H"), FINDS_IN_SUIT, *[MISSES] * 3],
        [("6S KD", "nothing"), FINDS_IN_SUIT, *[MISSES] * 3],
        [FINDS_IN_SUIT, *[("2H 4D", "nothing")] * 4],
    ],
    ids=["finds none", "took across suits", "missed within a suit", "misses only longer sums"],
)
def test_it_is_not_named_while_overlooking_explains_the_answers(visitor, answers):
    assert not any(slips_named(visitor, answers))


def times_named(answering, seed):
    attempts = practise(answering, 8, seed, lambda planner: planner.new_question(Capture))
    return sum(SLIP in attempt.slips for _asked, attempt in attempts)


def test_the_trainer_tells_those_who_believe_it_from_those_who_overlook(db):
    rng = Random(1)

    def careless(asked):
        return ["nothing"] if rng.random() < 0.3 else right_answer(asked)

    assert all(times_named(lambda asked: believing(SLIP, asked), seed) for seed in range(5))
    # Three misses in a row, all across suits, also come by chance, but seldom.
    assert sum(times_named(careless, seed) > 0 for seed in range(20)) <= 2
