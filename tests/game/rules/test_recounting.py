from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from game.bots import LEVELS
from game.rules import Round
from game.rules.recounting import Unknown, as_asked, report_of, unknowns
from game.rules.ruleset import Rules
from game.rules.surs import SUR
from game.rules.tallies import Tally, count_round, impossibilities
from tests.game.referee.real_rounds import tallies_of

SWITCHES = {
    "last_deal_sur": (True, False),
    "jack_sur": (True, False),
    "surs_cancel": (True, False),
    "sur_limit": (None, 50),
}


def under_every_choice(seed, seating, before):
    """One deck and its moves, which no switch for surs makes illegal."""
    moves, rng = [], Random(seed)
    for choice in product(*SWITCHES.values()):
        rules = replace(seating, **dict(zip(SWITCHES, choice, strict=True)))
        state = Round.shuffled(Random(seed), rules, scores_before=before)
        while not state.is_over:
            if len(moves) == state.board.turn:
                view = state.view(state.board.mover)
                moves.append(LEVELS[("beginner", "casual")[seed % 2]](view, rng))
            state = state.play(moves[state.board.turn])
        yield rules, state


def as_people_report(state, rules):
    tallies = tallies_of(state)
    if rules.surs_cancel and rules.sides > 2:
        standing = zip(tallies, state.board.sur_points, strict=True)
        return [replace(tally, surs=points // SUR, jack_surs=0) for tally, points in standing]
    return tallies


@pytest.mark.parametrize(
    "seating",
    [Rules(), Rules(players=3), Rules(players=4), Rules(players=4, partners=True)],
    ids=["two", "three", "four", "partners"],
)
def test_a_round_recounted_by_other_rules_is_asked_about_or_scores_as_it_would_have(seating):
    outcomes = Counter()
    for seed in range(24):
        before = [55 * (side == seed % 5) for side in range(seating.sides)]
        played = dict(under_every_choice(seed, seating, before))
        for was, rules in product(played, played):
            told = as_people_report(played[was], was)
            report = report_of(told, was, before, has_jack_surs=was.jack_sur)
            if unknowns(report, told, rules, before):
                assert was != rules
                outcomes["asked"] += 1
                continue
            outcomes["scored"] += was != rules
            shown = as_asked(told, rules, before)
            assert not impossibilities(shown, rules)
            for tallies in (told, shown):
                totals = [each.score.total for each in count_round(tallies, rules, before)]
                assert totals == played[rules].result().totals, (seed, was, rules)
    assert min(outcomes["asked"], outcomes["scored"]) > 300


def test_jack_surs_that_leave_no_room_for_the_others_are_asked_about():
    tallies = [Tally(8, 2, 4, 1, 1, surs=13, jack_surs=2), Tally(5, 2, 0, surs=10)]
    report = report_of(tallies, Rules(jack_sur=False), [0, 0], has_jack_surs=True)
    assert unknowns(report, tallies, Rules(), [0, 0]) == [Unknown.SURS_THAT_FIT]
