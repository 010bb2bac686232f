"""The parts, chances and replies of an analysis."""

from dataclasses import replace
from functools import reduce
from random import Random
from statistics import fmean

import numpy as np
import pytest

from game.arena import calibration
from game.arena.costs import FORMATS
from game.bots import LEVELS, expert, solver
from game.bots.analysis import analyse, hand_values
from game.bots.clubs_race import possible_winners
from game.bots.parts import final_parts
from game.bots.search.chances import Outlook, match_win_after
from game.bots.search.network import model_for
from game.bots.search.positions import PositionBatch
from game.bots.sight import club_counts, final_margin, unseen_cards
from game.rules.board import Board
from game.rules.cards import Cards
from game.rules.match import first_past
from game.rules.ruleset import HOME, ONLINE
from tests.game.bots.positions import RULE_SETS, mover_view, opening_view, state_at, states


def finished(rules, seed):
    state = state_at(rules, seed, 47)
    return state.play(state.legal_moves()[0]).board


@pytest.mark.parametrize("rules", RULE_SETS)
def test_replies_are_legal_and_average_to_the_forecast(rules):
    for state in list(states(rules, seed=3))[::5]:
        view = mover_view(state)
        for option in analyse(view, width=400).options:
            assert option.value == pytest.approx(sum(option.parts))
            assert option.parts.own_surs >= 0 >= option.parts.their_surs
            assert 0 <= option.win <= 1
            assert (option.match_win is None) == (rules.target is None)
            assert bool(option.replies) == bool((view.board.turn + 1) % rules.moves_in_a_deal)
            for reply in option.replies:
                assert reply.move.card in reply.cards <= unseen_cards(view)
                line = [option.move, reply.move, *filter(None, [reply.answer])]
                assert reduce(Board.play, line, view.board).turn == view.board.turn + len(line)
                assert reply.answer is None or reply.answer.card in view.hand
            if option.replies:
                chances = [reply.chance for reply in option.replies]
                assert chances == sorted(chances, reverse=True)
                average = np.array(chances) @ [reply.parts for reply in option.replies]
                assert average == pytest.approx(option.parts, abs=0.001)


def test_moves_that_differ_only_in_suit_get_replies_in_their_own():
    options = analyse(opening_view("KH KS QD QS", "7H 7S 7D 9H")).options
    for option in options:
        taken = Cards.of(card for reply in option.replies for card in reply.move.taken)
        assert taken - Cards.parse("KH KS QD QS") == option.move.cards


def test_a_settled_part_is_the_same_after_every_move():
    views = [mover_view(state_at(ONLINE, seed, 36)) for seed in range(12)]
    settled = [v for v in views if len(possible_winners(club_counts(v.board, v.seat))) == 1]
    assert settled
    for view in settled:
        for option in analyse(view, width=100).options:
            assert abs(option.parts.clubs) == pytest.approx(7)


def test_a_side_past_the_limit_expects_no_sur():
    view = opening_view("AH 2D 3S 4H", "AD 7S 9H KC")
    view = replace(view, board=Board.start(view.board.opening, HOME, [55, 10]))
    assert {option.parts.own_surs for option in analyse(view, width=100).options} == {0}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_finished_round_has_the_parts_and_winner_that_the_rules_give(rules):
    """One of the sur points is moved about, so that some totals end level."""
    ties = 0
    for seed in range(60):
        board = finished(rules, seed // 4)
        totals = board.result().totals
        catching_up = [
            surs + (max(totals) - total) * (side == seed % rules.sides)
            for side, (surs, total) in enumerate(zip(board.sur_points, totals, strict=True))
        ]
        board = board._replace(sur_points=tuple(catching_up))
        ties += bool(board.result().ties)
        batch = PositionBatch.of(board, [Cards()] * rules.players)
        for seat in range(rules.players):
            parts = final_parts(board, seat)
            assert parts.total == pytest.approx(final_margin(board, seat))
            assert batch.parts(seat)[:, 0] == pytest.approx(parts, abs=0.01)
            win = Outlook.of(batch, batch.parts(seat), seat).round_win(model_for(rules))
            assert win == (board.result().ranking[0] == rules.side_of(seat))
    assert ties


@pytest.mark.parametrize("rules", FORMATS)
def test_the_match_table_adds_up_rises_with_the_score_and_knows_a_winner(rules):
    rules = replace(HOME, players=rules.players, partners=rules.partners)
    board = finished(rules, seed=1)
    totals, chances = board.result().totals, []
    for own in (25, 35, 45, 62):
        scores = [own] + [35] * (rules.sides - 1)
        end = board._replace(scores_before=tuple(np.subtract(scores, totals).tolist()))
        everyones = [match_win_after(end, seat) for seat in range(rules.sides)]
        assert sum(everyones) == pytest.approx(1, abs=0.08)
        chances.append(everyones[0])
    assert first_past(scores, rules.target) == 0
    assert chances[0] < chances[1] < chances[2] < chances[3] == 1
    assert chances[1] == pytest.approx(1 / rules.sides, abs=0.1)


def wins_with_best_play(state, seat):
    """By trying every line: the margin, and then who ranks first."""
    if state.is_over:
        return final_margin(state.board, seat), state.result().ranking[0] == seat
    better = max if state.board.mover == seat else min
    return better(wins_with_best_play(state.play(move), seat) for move in state.legal_moves())


def level_last_deals():
    """Last deals whose sur points are set so that best play ends level: a few, and the close."""
    for seed in range(300):
        state = state_at(ONLINE, seed, 41 + seed % 2)
        seat, surs = state.board.mover, list(state.board.sur_points)
        lead = max(solver.margins(mover_view(state)).values())
        surs[seat if lead < 0 else 1 - seat] += abs(lead)
        state = state._replace(board=state.board._replace(sur_points=tuple(surs)))
        merits = solver.LastDeal(view := mover_view(state)).merits(view)
        level = [merit for merit in merits.values() if abs(merit) < 1]
        if seed < 10 or min(level) < 0 < max(level):
            yield state


def test_a_level_last_deal_is_played_for_the_tie_break():
    decided_by_the_move = 0
    for state in level_last_deals():
        view = mover_view(state)
        truth = {m: wins_with_best_play(state.play(m), view.seat) for m in view.legal_moves()}
        analysis = analyse(view)
        assert {each.move: (each.value, each.win) for each in analysis.options} == truth
        assert truth[LEVELS["expert"](view, Random(0))] == max(truth.values())
        assert truth[analysis.best.move] == max(truth.values())
        decided_by_the_move += {(0, True), (0, False)} <= set(truth.values())
    assert decided_by_the_move


def test_the_expert_gives_up_points_for_a_better_chance_of_winning(monkeypatch):
    monkeypatch.setattr(expert, "WIDTH", 400)
    gains = []
    for seed in range(300):
        view = mover_view(state_at(ONLINE, seed, 36 + seed % 2))
        analysis = analyse(view, width=400)
        chosen = analysis.option(LEVELS["expert"](view, Random(0)))
        if chosen.value < analysis.best.value - 0.05:
            gains.append(chosen.win - analysis.best.win)
    assert gains
    assert fmean(gains) > 0


def test_a_hand_of_jacks_is_worth_more_than_one_of_nothing():
    board = opening_view("AH 2C TD 9C", "KS KH KD QH").board
    jacks, nothing = hand_values(board, 0, [Cards.parse("JS JH JD JC"), Cards.parse("KS QH 5D 5H")])
    assert jacks > nothing + 8


def test_forecasts_follow_how_rounds_end():
    seen = list(calibration.sightings(ONLINE, 60, seed=1))
    lines = list(calibration.report(seen))
    assert all(0.5 < float(line.split()[2].rstrip(",")) < 1.5 for line in lines[:4])
    won, lost = ([s.forecast.win for s in seen if s.has_won == each] for each in (True, False))
    assert fmean(won) > fmean(lost) + 0.15
