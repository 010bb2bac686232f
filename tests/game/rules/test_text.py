"""Rule codes and game records."""

from dataclasses import replace
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from game.rules import HOME, ONLINE, IllegalMove, Rules, RulesError
from game.rules.codes import code_of, from_code
from game.rules.record_text import Fault, RecordError, read_record, write_record
from game.wording.rulesets import rules_in_force, rules_name
from tests.strategies import played_rounds, rule_sets

RECORD = (Path(__file__).parents[2] / "stored/record-1.txt").read_text()


SCORES = st.sampled_from([None, 1, 50, 62]) | st.integers(1, 10**17)


@given(rule_sets(), SCORES, SCORES)
def test_a_rule_set_survives_its_code(rules, sur_limit, target):
    rules = replace(rules, sur_limit=sur_limit, target=target)
    assert from_code(code_of(rules)) == rules


@pytest.mark.parametrize(
    ("code", "rules"),
    [
        ("online", ONLINE),
        ("online.limit.to-64", Rules(sur_limit=50, target=64)),
        ("online.limit-30.to-100", Rules(sur_limit=30, target=100)),
        ("home.4.partners.no-limit", replace(HOME, players=4, partners=True, sur_limit=None)),
        ("home.no-surs-cancel.one-round", replace(HOME, surs_cancel=False, target=None)),
    ],
)
def test_a_rule_code_keeps_its_meaning(code, rules):
    assert (from_code(code), code_of(rules)) == (rules, code)


def test_rules_with_their_own_scores_are_not_worded_as_a_preset():
    rules = Rules(sur_limit=30, target=100)
    with translation.override("en"):
        assert rules_name(rules) == rules_name(replace(HOME, target=100)) == "Custom rules"
        assert rules_in_force(rules)[3:5] == [
            "A side that begins a round with 30 points or more makes no sur.",
            "The match goes on to 100 points.",
        ]


@pytest.mark.parametrize(
    "code", ["", "home.5", "home.3.partners", "jokers", "home.to-0", "home.limit-", "home.to-۶۲"]
)
def test_a_senseless_code_is_refused(code):
    with pytest.raises(RulesError):
        from_code(code)


@given(played_rounds())
def test_a_round_survives_its_text(states):
    assert read_record(write_record(states[-1], 1)) == (states[-1], 1)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + RECORD,
        RECORD.replace("\n", "\r\n"),
        RECORD.lower(),
        RECORD.upper(),
        RECORD.replace("\n", "\n\n  "),
        RECORD.replace("\n", " "),
        RECORD.replace("\n", "\u200e\n\u200f"),
        RECORD.replace(" ", "\u00a0"),
        RECORD.replace("TD", "10D").replace("+", " + "),
        RECORD.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")),
        f"سلام، این بازی را ببین:\n```\n{RECORD}```",
    ],
)
def test_a_record_loads_the_same_however_it_was_saved(saved):
    assert read_record(saved) == read_record(RECORD)


@pytest.mark.parametrize(
    ("damaged", "fault", "field"),
    [
        ("hello", Fault.MISSING_FIELD, "chaharbarg"),
        (RECORD + RECORD.replace("seat: 0", "seat: 1"), Fault.REPEATED_FIELD, "chaharbarg"),
        (RECORD.replace("chaharbarg: 1", "chaharbarg: 2"), Fault.UNKNOWN_FORMAT, "chaharbarg"),
        (RECORD.replace("jack_sur=yes ", ""), Fault.MISSING_FIELD, "jack_sur"),
        (RECORD.replace("partners=no", "partners=yes"), Fault.BAD_VALUE, "rules"),
        (RECORD.replace("seat: 0", "seat: 2"), Fault.BAD_VALUE, "seat"),
        (RECORD.replace("deck: 2H", "deck: 4D"), Fault.BAD_DECK, "deck"),
        (RECORD[:-4], Fault.UNFINISHED, "moves"),
        (RECORD.replace("3C:8H", "3C:8X"), Fault.BAD_VALUE, "moves"),
    ],
)
def test_a_damaged_record_says_where(damaged, fault, field):
    with pytest.raises(RecordError) as refused:
        read_record(damaged)
    assert (refused.value.fault, refused.value.field) == (fault, field)


def test_an_illegal_move_in_a_record_is_numbered():
    with pytest.raises(IllegalMove) as refused:
        read_record(RECORD.replace("3C:8H", "3C"))
    assert refused.value.index == 1
