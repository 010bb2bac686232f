"""Positions from real rounds, of which a released coach said something false."""

import re
from pathlib import Path

from django.utils import translation

from game.bots.analysis import Label, analyse
from game.bots.parts import Part
from game.coach import reasons_for, why_better
from game.coach.reasons import SetsUpCapture
from game.rules.moves import Move
from game.rules.puzzle_codes import read_puzzle
from game.rules.record_text import read_record
from game.rules.round import Round
from game.wording.coaching import nudge
from tests.game.coach.claims import said
from tests.game.coach.forecasts import forecast

#: In `mistake-that-wins-more`.
MORE_OFTEN = 17


def position(name, number):
    """The view before the seat's move of this number, and that move."""
    state, seat = read_record((Path(__file__).parent / f"records/{name}.txt").read_text())
    board = state.board
    moves = [turn.move for turn in board.history]
    turn = (number - 1) * board.rules.players + seat
    start = Round.deal(state.deck, board.rules, board.scores_before)
    return start.play_all(moves[:turn]).view(seat), moves[turn]


def test_a_card_that_their_known_hand_cannot_take_is_not_called_in_reach():
    view, _ = position("out-of-reach", 21)
    words = said(reasons_for(view, analyse(view), Move.parse("8C")))
    assert words.startswith("If you lay down [8C], they take [9H] with [2C] (2 points).")
    assert words.count("[8C]") == words.count("lay down [8C]")
    assert "They hold [2C], [2H], [6S] and [QS]" in words


def test_a_move_that_stands_out_has_an_idea_and_a_cause():
    view, ace = position("one-move-stands-out", 19)
    analysis = analyse(view)
    found = reasons_for(view, analysis, ace)
    assert analysis.best.move == ace
    assert found[0].part in (Part.CLUBS, Part.CARD_POINTS)
    assert "[JC]" in said(found[:1])
    with translation.override("en"):
        assert re.match("Think|Which|Follow|The clubs|Your jack", nudge(view, analysis))


def test_a_race_that_the_move_settles_is_not_called_open():
    view, played = position("clubs-race-settled", 19)
    words = said(reasons_for(view, forecast(view, {played: {Part.CLUBS: 0.7}}), played))
    assert words.startswith(
        "If you take [8C] with [3S], you bring your clubs to 7, and the bonus is"
    )
    assert "race" not in words


def test_a_set_up_names_every_card_that_it_takes():
    view, played = position("set-up-needs-three-cards", 11)
    words = said(reasons_for(view, forecast(view, {played: {Part.CLUBS: 1}}), played))
    assert words.startswith("If you lay down [3C], they can take it with any 3, 8 or jack")
    capture = Move.parse("3C:3D+5H")
    set_up = SetsUpCapture(capture, is_open=False, move=played, part=Part.CLUBS)
    assert "[3C] can take [3D] and [5H] next turn" in said([set_up])


def test_a_sur_that_only_cancels_is_not_said_to_score():
    view, played = position("sur-only-cancels", 4)
    words = said(reasons_for(view, analyse(view), played))
    assert words.endswith("you make a sur that cancels 5 points of theirs.")


def test_the_one_move_that_loses_the_tie_is_a_mistake():
    view, played = position("losing-move-called-best", 21)
    analysis = analyse(view)
    assert (analysis.option(played).win, analysis.best.win) == (0, 1)
    assert analysis.judge(played).label is Label.MISTAKE
    assert said(reasons_for(view, analysis, played)).endswith("and they win the tie.")


def test_a_move_that_wins_more_often_than_the_richest_is_no_mistake():
    view, played = position("mistake-that-wins-more", MORE_OFTEN)
    analysis = analyse(view)
    richest = max(analysis.options, key=lambda option: option.value)
    assert (richest.percent, analysis.option(played).percent) == (3, 6)
    assert (analysis.best.percent, analysis.judge(played).label) == (6, Label.FINE)
    words = said(why_better(view, analysis, played, richest.move))
    assert re.search(
        r"you give up (a little|about \d+ points?), but your chance to win is 6%, not 3%", words
    )


def test_a_later_capture_of_what_the_played_move_takes_at_once_is_no_merit():
    view, played = position("won-without-luck", 22)
    assert "you later take [TD]" not in said(reasons_for(view, analyse(view), played))


def test_one_sur_is_told_once():
    view = read_puzzle("12sv93v6v82ts09jvdq3ar7jwkb8uhv1i124lopk6q9")
    analysis = analyse(view)
    for move in view.legal_moves():
        words = said(reasons_for(view, analysis, move))
        assert not ("and a sur" in words and "can make a sur with" in words)
