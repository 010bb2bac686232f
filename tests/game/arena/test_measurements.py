import sys

import pytest

from game.arena import labels
from game.arena.tactics import __main__ as tactics
from game.arena.tactics.habits import HABITS
from game.arena.tactics.trials import WithHabit, margin, rounds, simple, skilled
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


def test_the_tactics_command_reports_each_name(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tactics", "jack-last", *tactics.STUDIES, "--decks", "10"])
    tactics.main()
    report = capsys.readouterr().out
    for phrase in ("jack-last: ", "after missing it", "tied clubs lead", "points in the sweep"):
        assert phrase in report


def test_two_seeds_agree_on_every_label(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["labels", "--rounds", "1"])
    labels.main()
    assert "another seed: another label for 0.00%" in capsys.readouterr().out
