import subprocess
import sys
from dataclasses import fields
from random import Random

import pytest

from game.arena.costs import FORMATS, worst_table
from game.bots import LEVELS, expert, solver
from game.bots.sight import final_margin
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import ONLINE
from game.rules.view import View
from tests.game.bots.positions import (
    RULE_SETS,
    TWO_PLAYERS,
    mover_view,
    opening_view,
    state_at,
    states,
)


def with_hidden_cards_shuffled(state, rng):
    """The same round as the mover knows it, dealt from another deck."""
    known = state.board.seen | mover_view(state).hand
    hidden = [card for card in state.deck if card not in known]
    rng.shuffle(hidden)
    deck = [card if card in known else hidden.pop() for card in state.deck]
    start = Round.deal(deck, state.board.rules, state.board.scores_before)
    return start.play_all(turn.move for turn in state.board.history)


@pytest.fixture
def narrow_search(monkeypatch):
    monkeypatch.setattr(expert, "WIDTH", 50)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("level", LEVELS)
def test_every_move_is_legal(level, rules, narrow_search):
    for state in states(rules, seed=1):
        assert LEVELS[level](mover_view(state), Random(0)) in state.legal_moves()


@pytest.mark.parametrize("rules", FORMATS)
def test_nothing_in_a_view_depends_on_the_hidden_cards(rules):
    def contents(view):
        return [getattr(view, field.name) for field in fields(view)]

    for state in list(states(rules, seed=2))[:40]:
        other = with_hidden_cards_shuffled(state, Random(3))
        assert other.deck != state.deck
        assert contents(mover_view(other)) == contents(mover_view(state))


@pytest.mark.parametrize("rules", FORMATS)
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_depends_only_on_the_positions_code_and_the_seed(level, rules, narrow_search):
    for state in list(states(rules, seed=2))[::3]:
        view = mover_view(state)
        assert LEVELS[level](view, Random(4)) == LEVELS[level](View.parse(str(view)), Random(4))


@pytest.mark.parametrize("rules", FORMATS)
@pytest.mark.parametrize("level", LEVELS)
def test_the_worst_table_gets_a_move(level, rules):
    view = worst_table(rules)
    assert len(view.legal_moves()) == 400
    assert LEVELS[level](view, Random(0)) in view.legal_moves()


@pytest.mark.parametrize("level", ["casual", "strong", "expert"])
def test_a_sur_is_taken(level):
    view = opening_view("AH 2D 3S 4H", "AD 7S 9H KC")
    assert LEVELS[level](view, Random(0)) == Move.parse("AD:AH+2D+3S+4H")


@pytest.mark.parametrize("level", ["strong", "expert"])
def test_a_worthless_capture_that_leaves_a_sur_is_passed_up(level):
    view = opening_view("2H 3H 4H KS", "KH QD QH 9H")
    assert LEVELS[level](view, Random(0)).taken != Cards.parse("KS")


def test_the_beginner_overlooks_long_sums_but_not_always():
    view = opening_view("AH 2D 3S KH", "5D QS QH QD")
    captures = sum(bool(LEVELS["beginner"](view, Random(seed)).taken) for seed in range(100))
    assert 0 < captures < 50


def test_the_beginner_spends_a_jack_on_nothing():
    view = opening_view("3H KH KS KD", "JD 9S 9H 2D")
    assert LEVELS["beginner"](view, Random(0)) == Move.parse("JD:3H")


@pytest.mark.parametrize("rules", TWO_PLAYERS)
def test_the_expert_plays_a_last_deal_exactly(rules):
    for seed in range(10):
        view = mover_view(state_at(rules, seed, 40 + seed % 4))
        margins = solver.margins(view)
        assert margins[LEVELS["expert"](view, Random(seed))] == max(margins.values())


def test_a_seed_gives_the_same_moves_on_every_machine():
    """Refitting the weights or changing the search changes these moves; nothing else may."""
    state, rng = Round.shuffled(Random(0), ONLINE), Random(0)
    for _ in range(16):
        state = state.play(LEVELS["expert"](mover_view(state), rng))
    played = " ".join(str(turn.move) for turn in state.board.history)
    assert played == "TH AC:TH 2D AD:2D+8C TC KD 2S 9D:2S 9S QC:QD 2C:9S KS:KD 6C 9H 4H 8D"


def test_importing_the_bots_leaves_numpy_unloaded():
    modules = "game.bots.analysis, game.coach, game.arena.command"
    code = f"import sys, {modules}; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_among_equal_moves_the_expert_sets_traps():
    def margin_against_casual(choose, seed):
        state, rng = state_at(ONLINE, seed, 40), Random(seed)
        while not state.is_over:
            bot = choose if state.board.mover == 0 else LEVELS["casual"]
            state = state.play(bot(mover_view(state), rng))
        return final_margin(state.board, 0)

    def any_best_move(view, rng):
        margins = solver.margins(view)
        return rng.choice([move for move in margins if margins[move] == max(margins.values())])

    trapping, plain = (
        sum(margin_against_casual(choose, seed) for seed in range(100))
        for choose in (LEVELS["expert"], any_best_move)
    )
    assert trapping > plain
