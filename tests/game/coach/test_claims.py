"""Every sentence that the coach could say is true, under each switch and number of players."""

import re
from dataclasses import replace
from itertools import permutations

import pytest
from django.utils import translation

from game.bots.analysis import analyse
from game.bots.kinds import likeness
from game.bots.parts import Part
from game.coach import reasons_for, rival_of, why_better
from game.coach.causes import factors_in
from game.coach.causes.reading import empty_threats
from game.coach.comparing import first_better, is_better
from game.coach.prospect import Prospect
from game.coach.reasons import KeepsCard, is_fault
from game.rules.board import Board
from game.rules.cards import Cards
from game.rules.moves import Move
from game.rules.ruleset import Rules
from game.rules.view import View
from game.wording.coaching import in_words
from tests.game.bots.positions import RULE_SETS, mover_view, opening_view, states
from tests.game.coach import claims
from tests.game.coach.claims import CHECKS, Case, said
from tests.game.coach.forecasts import forecast
from tests.game.coach.test_records import MORE_OFTEN, position

#: With best play the totals end level, and only the 9C wins the tie.
TIED = (
    "online_0-55_TQH28TKS_A5TJCA69TDA3JHA4579JS-2368QC234578JQKD25678KH6S"
    "_0-0_1_KCKS-3S8S-4C-7C4C_0_9CQS"
)
#: Four players' last deal, in which every ace and 2 is gone and the hand holds the 9C.
NO_PARTNER_LEFT = (
    "online.4_0-0-0-0_6H6TS_3CA6QDA279H5JQS-2KC359D3THAKS-46JC2KD5JKH27S-AQC478JD4QH39S"
    "_0-0-0-0_2_x_3_9C8H8S"
)


def comments(view, analysis):
    """What the coach says of each move: each reason, with the move that it is held against."""
    for move in view.legal_moves():
        other = first_better(analysis, move) or rival_of(view, analysis, move) or move
        for reason in reasons_for(view, analysis, move):
            yield reason, other if reason.move == move else move


def candidates(view, analysis):
    """All that it could say of any two moves, whichever the networks prefer."""
    moves = {likeness(move): move for move in view.legal_moves()}.values()
    for one, two in permutations([Prospect(view, analysis, move) for move in moves], 2):
        factors = [factor for part in Part for factor in factors_in(part, one, two)]
        for factor in (*factors, *([] if analysis.is_exact else empty_threats(one, two))):
            for reason in filter(None, (factor.reason, factor.contrast)):
                yield reason, two.move if reason.move == one.move else one.move


def cases(view):
    analysis = analyse(view, width=60)
    for reason, other in dict.fromkeys([*comments(view, analysis), *candidates(view, analysis)]):
        yield Case(view, analysis, reason, other)


def views():
    for seed, rules in enumerate(RULE_SETS):
        for state in states(rules, seed):
            turn = state.board.turn
            if turn % 5 == 0 or (rules.players == 2 and turn > 41):
                yield mover_view(state)
    yield View.parse(TIED)
    yield position("mistake-that-wins-more", MORE_OFTEN)[0]
    yield opening_view("JH 2D 3D 4D", "2S 9H 7C 8C")
    yield opening_view("KC KD KH KS", "5C 5H 9D 9H")
    yield jack_on_a_lone_jack(Rules(surs_cancel=True), their_surs=5)
    yield jack_on_a_lone_jack(Rules(jack_sur=False), their_surs=0)


def jack_on_a_lone_jack(rules, their_surs):
    board = Board.start(list(Cards.parse("JH 2D 3D 4D")), rules).play(Move.parse("2S:2D+3D+4D"))
    return View.of_mover(board._replace(sur_points=(their_surs, 0)), Cards.parse("JS 9H KD QD"))


@pytest.fixture(scope="module")
def one_case_a_wording():
    """Checks every case, and keeps one of each wording."""
    kept = {}
    for view in views():
        for case in cases(view):
            check = case.check()
            kept[check, re.sub(r"\[..\]|\d+", "", case.words)] = case
    return kept


def test_every_claim_is_true_and_every_kind_comes_up(one_case_a_wording):
    met = {check for check, _ in one_case_a_wording}
    # Whether these two come up depends on the networks, so each has a test of its own.
    assert met | {claims.pays_later, claims.passed_over} == set(CHECKS.values())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_claims_hold_late_in_a_round_when_little_can_still_happen(rules):
    for seed in range(100, 104):
        for state in list(states(rules, seed))[32:]:
            for case in cases(mover_view(state)):
                case.check()


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_move_is_called_better_or_worth_its_price_only_if_it_is(rules):
    frames = set()
    for view in map(mover_view, states(rules, 7)):
        analysis = analyse(view, width=60)
        for reason, other in comments(view, analysis):
            words = said([reason], named=other)
            if not words.startswith(("It is better to", "If you", "True, if")):
                continue
            if reason.move == other or "seem to have none" in words:
                continue
            is_praised = words.startswith("It is better") or words.endswith("still worth it.")
            assert is_praised == (is_fault(reason) == reason.is_price)
            assert is_better(analysis, *(reason.move, other)[:: 1 if is_praised else -1]), words
            frames.add(is_praised)
    assert frames == {True, False}


def test_a_card_whose_partners_are_gone_is_not_kept_to_capture_with():
    view = View.parse(NO_PARTNER_LEFT)
    keeps, lays = Move.parse("8H"), Move.parse("9C")
    found = why_better(view, forecast(view, {keeps: {Part.CLUBS: 1}}), keeps, lays)
    assert "may take something" not in said(found)
    vain = Case(view, None, KeepsCard(lays.card, move=keeps, part=Part.CLUBS), lays)
    with pytest.raises(AssertionError) as caught:
        vain.check()
    assert "may_capture" in str(caught.traceback[-1].statement)


def test_no_gain_is_put_down_to_a_part_that_is_settled():
    view = View.parse(NO_PARTNER_LEFT)
    better, worse = Move.parse("8H"), Move.parse("8S")
    found = why_better(view, forecast(view, {better: {Part.OWN_SURS: 2}}), better, worse)
    assert said(found) == "If you lay down [8H], you gain about 2 points."


def test_the_claims_hold_in_a_last_deal_that_is_too_large_to_solve(monkeypatch):
    monkeypatch.setattr("game.bots.solver.BUDGET", 0)
    late = [state for seed in range(12) for state in list(states(RULE_SETS[seed % 4], seed))[40:]]
    for view in map(mover_view, late):
        analysis = analyse(view, width=60)
        assert analysis.is_cut_short
        for reason, other in comments(view, analysis):
            # The other hand is known, so nothing is guessed from what they passed over.
            assert Case(view, analysis, reason, other).check() is not claims.passed_over


@pytest.mark.parametrize("part", Part)
def test_a_gain_that_no_card_shows_is_told_as_a_figure(part):
    view = opening_view("5D 6D 9H TH", "QD KD QH KH")
    better, worse = Move.parse("QD"), Move.parse("KD")
    against = next(other for other in Part if other is not part)
    analysis = forecast(view, {better: {part: 6.24, against: -5}})
    [reason] = why_better(view, analysis, better, worse)
    case = Case(view, analysis, reason, worse)
    assert case.check() is claims.pays_later
    assert "about 1 point" in case.words
    assert "حدود ۱ امتیاز" in said([reason], "fa")


def cards_and_numbers(reason, language):
    with translation.override(language):
        html = in_words([reason])
    words = re.sub("<[^>]*>", "", claims.CHIP.sub("", html))
    suits = sorted(suit for suit, _ in claims.CHIP.findall(html))
    return suits, sorted(map(int, re.findall(r"\d+", words)))


def test_the_persian_has_the_same_cards_and_numbers(one_case_a_wording):
    for case in one_case_a_wording.values():
        assert cards_and_numbers(case.reason, "fa") == cards_and_numbers(case.reason, "en")
        with translation.override("fa"):
            persian = re.sub("<[^>]*>", "", in_words([case.reason]))
        assert not re.search("[A-Za-z0-9{}]", persian)


def test_a_false_sentence_is_caught():
    view = opening_view("KS 2H 2D 3D", "KH 9H QD QS")
    played, better = Move.parse("KH:KS"), Move.parse("QD")
    analysis = forecast(view, {better: {Part.THEIR_SURS: 1.5}})
    threat = why_better(view, analysis, better, played)[0]
    assert Case(view, analysis, threat, better).check() is claims.leaves_sur
    with pytest.raises(AssertionError):
        Case(view, analysis, replace(threat, unseen=Cards.parse("4C 4D")), better).check()
