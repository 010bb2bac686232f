import pickle
from dataclasses import replace
from itertools import product
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.arena.costs import FORMATS
from game.bots import expert
from game.bots.analysis import analyse
from game.rules import HOME, Cards, IllegalMove, Move, NotationError, Round, Rules, RulesError
from game.rules.positions import ImpossiblePosition, PositionFlaw, remembered_board
from game.rules.refusals import MustCapture
from game.rules.view import View
from tests.game.bots.positions import mover_view, states

SEATINGS = [(2, False), (3, False), (4, False), (4, True)]
FLAGS = ["last_deal_sur", "jack_sur", "surs_cancel", "clean_opening"]
CODE = "home_12-30_8HKS_4D2H5S-3C8D_0-0_1_7C-4H7C_0_9D"


def every_rule_set(players, partners):
    for *flags, limit, target in product(*[[True, False]] * 4, [None, 30], [None, 100]):
        switches = dict(zip(FLAGS, flags, strict=True))
        yield Rules(players=players, partners=partners, sur_limit=limit, target=target, **switches)


def in_sight(board):
    return board._replace(opening=(), history=(), origin=None), board.turn, board.mover


def without_history(board):
    return remembered_board(
        board.table,
        board.piles,
        board.rules,
        scores_before=board.scores_before,
        sur_points=board.sur_points,
        last_capturer=board.last_capturer,
    )


@pytest.mark.parametrize(("players", "partners"), SEATINGS)
def test_a_position_survives_its_code_under_every_switch(players, partners):
    for seed, rules in enumerate(every_rule_set(players, partners)):
        rng = Random(seed)
        played = [Round.shuffled(rng, rules, rng.choices([0, 29, 30], k=rules.sides))]
        while not played[-1].is_over:
            played.append(played[-1].play(rng.choice(played[-1].legal_moves())))
        for state in rng.sample(played, 3):
            view = state.view(rng.randrange(players))
            read = View.parse(code := str(view))
            deal_start = (state.board.deal - 1) * rules.moves_in_a_deal
            assert (read.seat, read.hand) == (view.seat, view.hand)
            assert in_sight(read.board) == in_sight(view.board)
            assert read.board.history == view.board.history[deal_start:]
            assert str(read) == quote(code, safe="") == code
        for state in played[:-1]:
            assert in_sight(without_history(state.board)) == in_sight(state.board)


@pytest.mark.parametrize("rules", [HOME, *FORMATS])
def test_the_expert_reads_and_chooses_the_same_from_a_code(rules):
    for state in list(states(rules, 5))[3::13]:
        view = mover_view(state)
        read = View.parse(str(view))
        values = [analyse(each, width=50) for each in (view, read)]
        assert values[0] == values[1]
        assert expert.choose(read, Random(1)) == expert.choose(view, Random(1))


@pytest.mark.parametrize("turn", [13, 42])
def test_a_remembered_position_has_a_code_and_can_be_played_on(turn):
    state = list(states(HOME, 3))[turn]
    view = View.of_mover(without_history(state.board), mover_view(state).hand)
    read = View.parse(str(view))
    assert (read.board, read.board.history) == (view.board, ())
    move = expert.choose(read, Random(0))
    after = View.of_mover(read.board.play(move), mover_view(state.play(move)).hand)
    assert in_sight(after.board) == in_sight(state.play(move).board)
    assert View.parse(str(after)).board == after.board


def test_a_code_keeps_its_meaning():
    view = View.parse(CODE)
    board = view.board
    assert (board.rules, board.scores_before, board.turn) == (HOME, (12, 30), 5)
    assert board.piles == (Cards.parse("2H 4D 5S 4H 7C"), Cards.parse("3C 8D"))
    assert [turn.move for turn in board.history] == [Move.parse("7C"), Move.parse("4H:7C")]
    assert (board.table, view.seat, view.hand) == (Cards.parse("8H KS"), 0, Cards.parse("9D"))
    assert str(view) == CODE


@pytest.mark.parametrize(
    "typed", [CODE.upper(), CODE.lower(), f" {CODE}\n", CODE.replace("4D2H5S", "5S2H4D")]
)
def test_case_and_the_order_of_cards_make_no_difference(typed):
    assert str(View.parse(typed)) == CODE


def test_a_repr_pastes_back_as_an_equal_position():
    state = list(states(replace(HOME, players=3), 1))[29]
    view = mover_view(state)
    assert {eval(repr(view))} == {view}
    assert view != state.view(0)
    assert View.parse(CODE) != View.parse(CODE.replace("12-30", "12-31"))


def test_a_code_holds_no_hidden_card():
    deck = Round.shuffled(Random(0)).deck
    one, other = Round.deal(deck), Round.deal([*deck[:8], *reversed(deck[8:])])
    assert str(one.view(0)) == str(other.view(0))
    assert str(one.view(1)) != str(other.view(1))


@pytest.mark.parametrize(
    ("part", "changed", "flaw", "facts"),
    [
        ("12-30", "12", PositionFlaw.SIDES, {"sides": 2}),
        ("8HKS", "8H5S", PositionFlaw.CARD_TWICE, {"cards": Cards.parse("5S")}),
        ("9D", "8D", PositionFlaw.CARD_TWICE, {"cards": Cards.parse("8D")}),
        ("4D2H5S-3C8D", "x-x", PositionFlaw.CARDS_SEEN, {"count": 2}),
        ("8HKS", "56C56H6S", PositionFlaw.TABLE, {"cards": Cards.parse("5C 6C 5H 6H 6S")}),
        ("3C8D", "3C7D", PositionFlaw.PILE, {"side": 1, "cards": Cards.parse("3C 7D")}),
        ("3C8D", "QCKD", PositionFlaw.PILE, {"side": 1, "cards": Cards.parse("QC KD")}),
        ("3C8D", "JC", PositionFlaw.PILE, {"side": 1, "cards": Cards.parse("JC")}),
        (
            "8HKS_4D2H5S-3C8D",
            "KS_x-3QC8QD",
            PositionFlaw.PILE_TOO_SOON,
            {"side": 1, "cards": Cards.parse("3C 8D QC QD")},
        ),
        ("0-0", "3-0", PositionFlaw.SUR_POINTS, {"side": 0, "points": 3}),
        ("0-0", "0-10", PositionFlaw.SUR_POINTS, {"side": 1, "points": 10}),
        (
            "30_8HKS_4D2H5S-3C8D_0-0",
            "50_8HKS_4D2H5S-3C8D_0-5",
            PositionFlaw.SUR_POINTS,
            {"side": 1, "points": 5},
        ),
        ("0-0", "5-5", PositionFlaw.SURS_UNCANCELLED, {}),
        ("_1_", "_x_", PositionFlaw.LAST_CAPTURER, {}),
        ("8HKS_4D2H5S", "x_4QD2QH5S", PositionFlaw.LAST_CAPTURER, {}),
        ("_0_", "_2_", PositionFlaw.NO_SUCH_SEAT, {"seat": 2}),
        ("9D", "9QD", PositionFlaw.HAND_SIZE, {"due": 1, "held": 2}),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(part, changed, flaw, facts):
    with pytest.raises(ImpossiblePosition) as refused:
        View.parse(CODE.replace(part, changed))
    assert (refused.value.flaw, refused.value.facts) == (flaw, facts)
    assert all(str(fact) in str(refused.value) for fact in facts.values())
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


def test_an_illegal_move_in_a_code_is_refused_with_its_reason():
    with pytest.raises(IllegalMove) as refused:
        View.parse(CODE.replace("4H7C", "4H"))
    assert (refused.value.reason, refused.value.index) == (MustCapture(Move.parse("4H").card), 4)


def test_a_code_cut_short_is_refused():
    for length in range(len(CODE)):
        with pytest.raises((NotationError, RulesError)):
            View.parse(CODE[:length])


@given(st.integers(0, len(CODE)), st.integers(0, 4), st.text("_-.x019AJQCDſ۵ ", max_size=4))
def test_a_damaged_code_is_refused_or_is_a_position(at, lost, gained):
    try:
        view = View.parse(CODE[:at] + gained + CODE[at + lost :])
    except (NotationError, RulesError, IllegalMove):
        return
    assert View.parse(str(view)).board == view.board
