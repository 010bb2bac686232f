import sys

import pytest

from game.arena import labels
from game.arena.tactics import __main__ as tactics
from game.arena.tactics.habits import HABITS
from game.arena.tactics.trials import WithHabit, margin, rounds, simple, skilled
from game.bots import analysis
from game.bots.analysis import Analysis
from game.bots.search.network import model_for
from game.rules.cards import JACKS, Cards
from game.rules.moves import JACK_PREY, Move
from game.rules.ruleset import ONLINE


def test_a_player_draws_with_itself_and_skill_wins():
    assert margin(simple, simple, ONLINE, decks=50, seed=1) == (0, 0)
    lead = margin(skilled, simple, ONLINE, decks=50, seed=1)
    assert lead.value > lead.error


@pytest.mark.parametrize("name", HABITS)
def test_a_player_with_a_habit_never_breaks_it(name):
    observer = WithHabit(WithHabit(simple, HABITS[name]), HABITS[name])
    list(rounds(observer, ONLINE, decks=40, seed=1))
    assert observer.agreements == observer.occasions > 0


def test_a_habit_changes_the_moves_that_it_speaks_of():
    def jacks_kept_from_a_capture(player):
        [steps] = rounds(player, ONLINE, decks=40, seed=1)
        return sum(
            bool(Cards(hand) & JACKS and Cards(table) & JACK_PREY and not Cards(card) & JACKS)
            for before, cards, *_ in steps
            for hand, table, card in zip(
                before.hands[before.stage.mover].tolist(),
                before.table.tolist(),
                cards.tolist(),
                strict=True,
            )
        )

    assert jacks_kept_from_a_capture(WithHabit(simple, HABITS["jack-at-once"])) == 0
    assert jacks_kept_from_a_capture(simple) > 0


def test_the_tactics_command_reports_each_name(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tactics", "jack-last", *tactics.STUDIES, "--decks", "10"])
    tactics.main()
    report = capsys.readouterr().out
    gain, cost = (
        margin(WithHabit(player, HABITS["jack-last"]), player, ONLINE, 10, 1).as_points()
        for player in (simple, skilled)
    )
    assert f"jack-last: simple player {gain}, skilled player {cost}," in report
    for phrase in ("after missing it", "tied clubs lead", "points in the sweep"):
        assert phrase in report


def test_two_opinions_are_compared_by_their_labels_and_gaps():
    best, played = Move.parse("5S"), Move.parse("6S")

    def losing(*points):
        return [Analysis.of({best: 7, played: 7 - lost}, noise=0.2) for lost in points]

    assert labels.comparison([played] * 4, losing(0, 1, 2, 2), losing(0, 2, 0, 4)) == (
        "another label for 50.00%, a mistake against best or fine for 25.00%; "
        "gaps to the best move differ by 1.50 (RMS)"
    )


@pytest.mark.parametrize(("value_scale", "agrees"), [(1, True), (0, False)])
def test_a_second_fit_agrees_only_if_it_is_the_same(
    monkeypatch, capsys, tmp_path, value_scale, agrees
):
    model, weights = model_for(ONLINE), tmp_path / "second.npz"
    model._replace(value=[layer * value_scale for layer in model.value]).save(weights)
    monkeypatch.setattr(analysis, "WIDTH", 20)
    monkeypatch.setattr(sys, "argv", ["labels", "--rounds", "1", "--weights", str(weights)])
    labels.main()
    timed, wider, second_fit = capsys.readouterr().out.splitlines()
    assert timed.startswith("24 moves")
    assert not wider.endswith("0.00 (RMS)")
    assert second_fit.endswith("0.00 (RMS)") == agrees
