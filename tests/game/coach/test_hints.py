"""A hint's first step leads towards the best move, at every table."""

import re

import pytest
from django.utils import translation

from game.bots.analysis import analyse
from game.coach import Idea
from game.rules.puzzle_codes import read_puzzle
from game.rules.view import View
from game.wording.coaching import ideas
from tests.game.bots.positions import RULE_SETS, mover_view, states
from tests.game.coach import hints
from tests.game.coach.hints import check_hint
from tests.game.coach.test_claims import TIED

#: The answer leaves a sur to any 8, and a wrong move leaves none.
A_RISK_WORTH_TAKING = "1m1ho7qt0m0imvyu70f29dn"


def test_every_hint_leads_to_the_best_move_and_each_direct_one_comes_up():
    played = (state for rules in RULE_SETS for seed in (1, 2) for state in states(rules, seed))
    views = [*map(mover_view, played), View.parse(TIED)]
    assert {check_hint(view, analyse(view, width=60)) for view in views} >= set(hints.DIRECT)


def test_a_hint_that_a_wrong_move_follows_too_says_so():
    view = read_puzzle("3iwxltjz6b0z0czrc4ahk")
    with translation.override("en"):
        hint = ideas.nudge(view, analyse(view))
    assert hint.endswith("risks a sur the least? But more than one move fits.")


def test_a_hint_does_not_praise_safety_where_the_answer_takes_a_risk(monkeypatch):
    view = read_puzzle(A_RISK_WORTH_TAKING)
    analysis = analyse(view)
    assert "sur" not in check_hint(view, analysis)
    monkeypatch.setattr(ideas, "idea_for", lambda *given: (Idea.SAFE_TABLE, False))
    with pytest.raises(AssertionError, match="risks a sur the least"):
        check_hint(view, analysis)


@pytest.mark.parametrize("idea", Idea)
def test_every_idea_is_said_in_persian(idea):
    with translation.override("fa"):
        assert not re.search("[A-Za-z]", ideas.idea_in_words(idea))
