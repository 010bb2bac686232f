"""A move that is not the lesson's is never praised, and nobody is told of one they did not make."""

import re
from functools import cache

import pytest

from game.bots.analysis import analyse
from game.rules.cards import CLUBS, JACKS, Cards
from game.rules.moves import Move, legal_moves
from game.rules.scoring import card_points
from tests import oracle
from tests.pages import HTMX, soup
from tutorial.exercises.kinds.find_the_sur import FindTheSur
from tutorial.guided.script import script
from tutorial.lessons.blocks import Try
from tutorial.lessons.course import lessons
from tutorial.lessons.other_moves import drawback
from tutorial.lessons.search.entries import plain
from tutorial.lessons.steppers import RoundSteps

AS_THEIR_DOING = re.compile(r"\b[Yy]ou (have )?(took|taken|laid|made|captured|had to)\b")
STEPPERS = ["a-full-round", "start-playing"]
pytestmark = pytest.mark.usefixtures("english")


def stepper(slug):
    (block,) = (each for each in lessons()[slug].blocks if isinstance(each, RoundSteps))
    return block


def step_to(visitor, slug, step, move=None):
    query = {"try": 1, "step": step}
    if move:
        query |= {"chose": 1, "card": str(move.card), "take": list(map(str, move.taken))}
    return soup(visitor.get(f"/en/lessons/{slug}/", query, headers=HTMX))


@cache
def taught_moves():
    stops = [
        (block.states[step].view(0), block.moves[step])
        for block in map(stepper, STEPPERS)
        for step in block.stops
    ]
    state = script().dealt
    for step in (each for each in script().steps if each.play):
        stops.append((state.view(0), step.play))
        state = state.play_all([step.play, step.reply])
    return stops


@pytest.mark.parametrize("slug", STEPPERS)
def test_another_move_leaves_the_round_where_it_is_with_its_own_move_picked(visitor, slug):
    block = stepper(slug)
    for step in block.stops:
        recorded = block.moves[step]
        for move in set(block.states[step].legal_moves()) - {recorded}:
            page = step_to(visitor, slug, step, move)
            assert page.select_one("[name=step]")["value"] == str(step)
            assert Cards.parse(" ".join(each["value"] for each in page.select("[checked]"))) == (
                recorded.cards
            )
            assert page.select(".message.calm")
            assert not page.select(".verdict")
            assert not AS_THEIR_DOING.search(page.text)
        assert AS_THEIR_DOING.search(step_to(visitor, slug, step, recorded).select_one(".log").text)


@pytest.mark.parametrize("slug", STEPPERS)
def test_who_only_steps_through_is_not_told_that_they_moved(visitor, slug):
    for step in range(len(stepper(slug).states)):
        page = step_to(visitor, slug, step)
        assert not AS_THEIR_DOING.search(" ".join(e.text for e in page.select(".log, .caption")))


@pytest.mark.parametrize(
    ("slug", "step", "move", "said"),
    [
        ("a-full-round", 18, "6D", "you miss a sur worth 5 points"),
        ("a-full-round", 32, "QD:QH", "it leaves points on the table: 10"),
        ("a-full-round", 40, "KD:KH", "any 7 gives your opponent a sur"),
        ("start-playing", 0, "5S:2H+4D", "it wins you fewer clubs"),
        ("a-full-round", 0, "AC:2H+8H", "In a game you may play any card"),
    ],
)
def test_what_a_move_gives_up_is_named(visitor, slug, step, move, said):
    assert said in step_to(visitor, slug, step, Move.parse(move)).select_one(".message").text


def test_every_missed_sur_is_named_and_only_a_worse_move_is_faulted():
    faulted = 0
    for view, taught in taught_moves():
        analysis, table = analyse(view), str(view.board.table).split()
        for move in set(view.legal_moves()) - {taught}:
            said = drawback(view, move, taught) or ""
            assert ("miss a sur" in said) == bool(oracle.sur(str(taught.card), table))
            if said:
                faulted += 1
                assert analysis.option(move).value < analysis.option(taught).value, move
    assert faulted >= 15


def test_a_thing_to_try_accepts_no_capture_poorer_than_another_that_it_accepts():
    def worth(move):
        return card_points(move.cards), len(move.cards & CLUBS)

    for lesson in lessons().values():
        for task in (each.task for each in lesson.blocks if isinstance(each, Try)):
            if task.slug == "capture":
                accepted = legal_moves([task.card], Cards.of(task.table))
            elif task.slug == "play":
                moves = legal_moves(task.hand, Cards.of(task.table))
                accepted = [move for move in moves if move.taken and task.check(move).right]
            else:
                continue
            assert len(set(map(worth, accepted))) == 1, (lesson.slug, task)


def test_the_lines_of_a_last_deal_are_not_told_as_played():
    blocks = [each for each in lessons()["the-last-deal"].blocks if isinstance(each, Try)]
    for task in (each.task for each in blocks if each.task.slug == "best-move"):
        told = [task.check((move,)).fault for move in task.start.legal_moves()]
        told = plain(" ".join([*told, task.explain(task.solution())]))
        assert re.search("You (take|lay down)", told)
        assert not AS_THEIR_DOING.search(told)


def test_the_hint_for_a_jack_sur_does_not_rule_out_the_jack():
    lone, own = list(JACKS)[:2]
    assert "A jack counts only on a lone jack" in FindTheSur((lone,), (own,)).hints()[0]
