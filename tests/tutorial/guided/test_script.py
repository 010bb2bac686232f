"""Every step of the first hand is true of the position in which it is shown."""

import re

import pytest

from game.rules.cards import CLUBS, JACK, NUMBERS, ROYALS, Cards
from game.rules.moves import captures
from game.rules.scoring import card_points
from game.rules.surs import JACK_SUR, SUR
from tutorial.guided.script import FILE, read_script, script
from tutorial.lessons.fields import LessonError

TEXT = FILE.read_text(encoding="utf-8")


def options(board, move):
    return captures(move.card, board.table)


HOLDS = {
    "aim": lambda board, move: card_points(move.taken) > 0,
    "deal": lambda board, move: board.deal == 1,
    "eleven": lambda board, move: move.card.is_number and len(move.taken) == 1,
    "eleven of several": lambda board, move: move.card.is_number and len(move.taken) == 2,
    "laying down": lambda board, move: not options(board, move),
    "new deal": lambda board, move: board.turn == board.rules.moves_in_a_deal,
    "having to capture": lambda board, move: len(options(board, move)) == 1,
    "queen and king": lambda board, move: move.taken and move.cards <= ROYALS,
    "jack": lambda board, move: (
        move.card.rank == JACK and len(move.taken & NUMBERS) > 1 and board.table & ROYALS
    ),
    "sur": lambda board, move: board.sur_for(move) == SUR,
    "jack sur": lambda board, move: board.sur_for(move) == JACK_SUR,
    "clubs": lambda board, move: (
        move.taken <= CLUBS and any(not each & CLUBS for each in options(board, move))
    ),
    "choosing": lambda board, move: move is None,
    "last deal": lambda board, move: board.is_last_deal and board.hand_size(0) == 4,
    "count": lambda board, move: board.is_over,
}


def positions():
    state = script().dealt
    for step in script().steps:
        while state.board.turn < step.turn:
            state = state.play(state.legal_moves()[0])
        yield step, state
        if step.play:
            state = state.play_all([step.play, step.reply])


def worked_out(text):
    return sorted(re.findall("`(.+?)`", text))


@pytest.mark.parametrize(
    ("step", "state"), list(positions()), ids=lambda each: getattr(each, "teaches", "")
)
def test_a_step_is_true_of_its_position(step, state):
    assert HOLDS[step.teaches](state.board, step.play)
    assert worked_out(step.texts["fa"]) == worked_out(step.texts["en"])
    named = Cards.parse(" ".join({each for each in worked_out(step.texts["en"]) if len(each) == 2}))
    assert named | step.mark <= state.hands[0] | state.board.table
    assert step.play is None or step.play.card in named
    assert max(len(text.split()) for text in step.texts.values()) <= (25 if step.moves else 36)


def test_the_rules_come_in_the_order_in_which_they_are_needed():
    wanted = ["aim", "deal", "eleven", "laying down", "having to capture", "queen and king"]
    wanted += ["jack", "sur", "clubs", "count"]
    taught = dict.fromkeys(step.teaches for step in script().steps)
    assert [each for each in taught if each in wanted] == wanted


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('play = "5S:6H"', 'play = "5S:3S"', "step 3: the cards add up to 8, not 11"),
        ('reply = "QS"', "", "step 3: 'reply' is missing"),
        ("`5+6=11`", "`5+5=11`", "step 3: the sum 5.5=11 is wrong"),
        ("picks_for_you", "picks", "step 1: .*'picks'"),
        ("free_moves = 4", "free_moves = 3", "cover all 24 moves"),
    ],
)
def test_a_writer_is_told_what_is_wrong(old, new, message):
    with pytest.raises(LessonError, match=message):
        read_script(TEXT.replace(old, new))
