from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import permutations
from random import Random

import pytest

from game.bots import solver
from game.rules import HOME, Cards
from game.rules.positions import could_lie_together
from tests import oracle
from tests.questions import task
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.questions.position import position_of
from tutorial.questions.sheet import Sheet

RULE_KINDS = ["capture", "all-captures", "sur", "find-the-sur", "score", "clubs", "winner"]
every_kind = pytest.mark.parametrize("kind", [*RULE_KINDS, "safe-discard"])


@cache
def generated(kind):
    """1,002 questions, the three difficulties in turn."""
    rng = Random(kind)
    return [KINDS[kind].generate(rng, level) for _ in range(334) for level in Difficulty]


def sides(position):
    return range(len(position["totals"]))


def possible_answers(kind, position):
    table = position.get("table", "").split()
    match kind:
        case "capture":
            return [picked or ["nothing"] for picked in oracle.subsets(table)]
        case "all-captures":
            (right,) = oracle.right_answers(kind, position)
            strays = [f"set {table[0]}", f"set {' '.join(table)}"]
            return oracle.subsets([*right, *strays])[1:]
        case "sur":
            return [["0"], ["5"], ["10"], ["15"]]
        case "find-the-sur" | "safe-discard":
            return [[card] for card in position["hand"].split()]
        case "score":
            return [[str(number)] for number in range(60)]
        case "best-move":
            deal = oracle.LastDeal(position)
            return [move.replace(":", "+").split("+") for move in deal.moves(deal.start)]
        case "clubs":
            return [[str(side)] for side in range(len(position["clubs"]) + 1)]
        case "winner":
            return [oracle.places(order) for order in permutations(sides(position))]


def meaning(typed):
    return {frozenset(value.split()) for value in typed}


def is_right(asked, typed):
    return Sheet.filled_in(asked, typed).verdict.right


@every_kind
def test_the_checker_accepts_exactly_the_right_answers(kind):
    for asked in generated(kind)[:60]:
        position = position_of(asked)
        right = [meaning(typed) for typed in oracle.right_answers(kind, position)]
        candidates = possible_answers(kind, position)
        assert all(answer in map(meaning, candidates) for answer in right)
        for typed in candidates:
            assert is_right(asked, typed[::-1]) == (meaning(typed) in right), (position, typed)


def by_figure(position, name):
    return oracle.places(sorted(sides(position), key=lambda side: -position[name][side]))


def fixed_answers(kind, position):
    table, hand = position.get("table", "").split(), position.get("hand", "").split()
    match kind:
        case "capture":
            numbers = [card for card in table if card[0] in oracle.VALUE]
            return {"nothing": ["nothing"], "first": table[:1], "all": table, "numbers": numbers}
        case "all-captures":
            return {"first": table[:1], "last": table[-1:], "all": table}
        case "find-the-sur" | "safe-discard":
            ranks = sorted(hand, key=lambda card: "A23456789TJQK".index(card[0]))
            jack = [card for card in hand if card[0] == "J"][:1]
            by_place = {place: [card] for place, card in enumerate(hand)}
            return by_place | {"lowest": ranks[:1], "highest": ranks[-1:], "jack": jack}
        case "clubs":
            counts = position["clubs"]
            return {side: [str(side)] for side in range(5)} | {
                "leader": [str(counts.index(max(counts)))],
                "fewest": [str(counts.index(min(counts)))],
            }
        case "winner":
            by_figures = {
                name: by_figure(position, name) for name in ("totals", "cards", "sur_points")
            }
            return by_figures | {"seats": oracle.places(sides(position))}
    return dict(enumerate(possible_answers(kind, position)))


@every_kind
def test_no_fixed_answer_is_right_more_than_60_percent_of_the_time(kind):
    wins = Counter()
    for asked in generated(kind):
        position = position_of(asked)
        right = [meaning(typed) for typed in oracle.right_answers(kind, position)]
        for name, typed in fixed_answers(kind, position).items():
            typed = [f"set {' '.join(typed)}"] if kind == "all-captures" else typed
            wins[name] += meaning(typed) in right
    assert 0 < max(wins.values()) <= 0.6 * len(generated(kind)), wins


@every_kind
def test_positions_are_legal_varied_and_survive_their_link(kind):
    positions = [position_of(asked) for asked in generated(kind)]
    # Thirteen clubs fall to two players in few ways, and tie among four in only 52.
    assert len(set(map(str, positions))) > (280 if kind == "clubs" else 400)
    for position in positions:
        cards = " ".join(
            position.get(name, "") for name in ("table", "card", "hand", "pile", "gone")
        )
        assert len(Cards.parse(cards)) == len(cards.split())
        assert could_lie_together(Cards.parse(position.get("table", "")))
        assert sum(position.get("clubs", [13])) == 13
        assert sum(position.get("cards", [52])) == 52
        assert sum(position.get("totals", [20])) - sum(position.get("sur_points", [])) == 20
    for asked in generated(kind)[:30]:
        question = Exercise(asked, Difficulty.EASY)
        assert Exercise.from_signed(question.signed()) == question


RARE_CASES = [
    ("capture", lambda asked: not asked.solution()),
    ("sur", lambda asked: asked.solution() == 10),
    ("sur", lambda asked: asked.last_move and asked.left),
    ("find-the-sur", lambda asked: asked.solution().rank == 11),
    ("score", lambda asked: asked.jack_surs),
    ("clubs", lambda asked: asked.clubs.count(max(asked.clubs)) > 1),
    *(
        ("winner", lambda asked, by=by: by in [tie.broken_by for tie in asked.ties])
        for by in ("cards", "surs", "last-capture", "seat")
    ),
]


@pytest.mark.parametrize(("kind", "is_rare_case"), RARE_CASES)
def test_rare_cases_come_up_at_least_one_time_in_twenty(kind, is_rare_case):
    assert sum(bool(is_rare_case(asked)) for asked in generated(kind)) >= 50


@every_kind
def test_the_first_hint_is_the_same_whatever_the_answer(kind):
    """It goes only by the pips that it counts, which are in plain sight."""
    hints = defaultdict(set)
    for asked in generated(kind)[:100]:
        position, hint = position_of(asked), asked.hints()[0]
        counted = position.get("card", position.get("table", "")) if kind != "sur" else ""
        pips = sum(oracle.VALUE.get(card[0], 0) for card in counted.split())
        assert (hint.count('"full"'), hint.count('"empty"')) == (pips, 11 - pips if pips else 0)
        hints[pips].add(hint)
    assert {len(each) for each in hints.values()} == {1}


@pytest.mark.parametrize("kind", ["sur", "score", "winner"])
def test_questions_follow_home_rules_and_still_defeat_guessing(kind):
    rng, answers = Random(kind), Counter()
    for level in list(Difficulty) * 100:
        asked = KINDS[kind].generate(rng, level, rules=HOME)
        (right,) = oracle.right_answers(kind, position_of(asked), HOME)
        assert asked.rules == (replace(HOME, target=None) if kind == "winner" else HOME)
        assert is_right(asked, right)
        answers[str(right)] += 1
    assert max(answers.values()) <= 180


def test_a_last_deal_accepts_exactly_the_best_moves_at_every_step():
    for asked in generated("best-move")[:24]:
        deal = oracle.LastDeal(position_of(asked))
        state, played = deal.start, []
        while True:
            best = deal.best(state)
            sheets = {
                move: Sheet.filled_in(asked, [*played, *move.replace(":", "+").split("+")])
                for move in deal.moves(state)
            }
            refuted = [move for move, s in sheets.items() if s.verdict and not s.verdict.right]
            assert set(sheets) - set(refuted) == set(best)
            assert all("line" in sheets[move].verdict.fault for move in refuted)
            if (sheet := sheets[best[-1]]).verdict:
                break
            for typed in sheet.typed[len(played) :]:
                assert typed.split()[1] in deal.best(state)
                state = deal.after(state, typed.split()[1])
            played = sheet.typed


def test_no_last_deal_is_left_to_the_tie_break():
    assert all(max(solver.margins(asked.start).values()) for asked in generated("best-move"))


def test_no_card_of_a_last_deal_is_a_good_guess():
    wins = Counter()
    for asked in generated("best-move"):
        margins = solver.margins(asked.start)
        best = {move.card for move in margins if margins[move] == max(margins.values())}
        wins.update(name for name, at in (("first", 0), ("last", -1)) if asked.hand[at] in best)
    assert 0 < max(wins.values()) <= 600


PILE = {"pile": "AC AH 2C 3C 4C 5C 6C 7C TD JH JS JD", "clubs": "7 6", "cards": "12 40", "surs": 2}
TIED = {"totals": "12 12 6 5", "cards": "20 14 10 8", "sur_points": "0 10 0 5", "last_capturer": 1}


@pytest.mark.parametrize(
    ("kind", "position", "typed", "slips"),
    [
        ("capture", {"table": "6H 5C 8S", "card": "3D"}, "6H 5C", "own-card"),
        ("capture", {"table": "5H 7D", "card": "5S"}, "5H", "near-sum"),
        ("capture", {"table": "5H 7D", "card": "5S"}, "7D", "near-sum"),
        ("capture", {"table": "KH 7D", "card": "AS"}, "KH", "face-in-sum"),
        ("capture", {"table": "6H 9D", "card": "5S"}, "nothing", ""),
        ("capture", {"table": "6S 9D", "card": "5S"}, "nothing", ""),
        ("capture", {"table": "QH 9D", "card": "JS"}, "QH 9D", "jack-takes-royals"),
        ("capture", {"table": "JH 9D", "card": "JS"}, "JH", "jack-leaves"),
        ("capture", {"table": "KH KD", "card": "KS"}, "KH KD", "two-kings"),
        ("capture", {"table": "6C 2H 4D", "card": "5S"}, "6C 2H 4D", "two-sets"),
        ("capture", {"table": "6C 5H", "card": "AS"}, "6C 5H", ""),
        ("capture", {"table": "9C 2D", "card": "7S"}, "9C", ""),
        ("all-captures", {"table": "6C 2H 4D", "card": "5S"}, "6C", "missed-set"),
        ("sur", {"table": "3C JD", "card": "JS"}, "5", "jack-sweep"),
        ("sur", {"table": "6C KD", "card": "5S"}, "5", "leftover"),
        ("sur", {"table": "6C 9D", "card": "5S", "last_move": True}, "5", "final-sweep"),
        ("sur", {"table": "JD", "card": "JS"}, "5", "jack-sur-five"),
        ("sur", {"table": "JD", "card": "JS"}, "15", "jack-sur-fifteen"),
        ("sur", {"table": "KD", "card": "KS"}, "0", "royal-sur"),
        ("sur", {"table": "6D", "card": "5S"}, "0", ""),
        ("find-the-sur", {"table": "6D", "hand": "5S JH"}, "JH", "jack-for-a-sur"),
        ("score", PILE, "17", "surs-forgotten"),
        ("score", PILE, "25", "aces-forgotten"),
        ("score", PILE, "34", "ten-as-ten"),
        ("score", PILE, "22", "aces-forgotten jacks-forgotten"),
        ("score", PILE, "20", ""),  # Most cards, or the 2 of clubs as no club.
        ("score", PILE, "99", ""),
        ("clubs", {"clubs": "5 5 2 1"}, "1", "tied-leader"),
        ("clubs", {"clubs": "5 5 2 1"}, "2", ""),
        ("winner", TIED, "1:0 3:1 0:2 2:3", "most-surs"),
        ("winner", TIED, "1:0 0:1 2:2 3:3", "tie-breaks-out-of-order"),
        ("winner", TIED, "3:0 2:1 1:2 0:3", ""),
    ],
)
def test_a_slip_is_named_only_when_it_alone_explains_the_answer(kind, position, typed, slips):
    verdict = Sheet.filled_in(task(kind, **position), typed.split()).verdict
    assert not verdict.right
    assert [slip.slug for slip in verdict.slips] == slips.split()


def test_sets_are_gathered_and_dropped_without_being_an_answer():
    asked = task("all-captures", table="6C 2H 4D", card="5S")
    added = Sheet.filled_in(asked, ["set 6C", "2H", "4D", "add"])
    assert (added.verdict, added.typed) == (None, ["set 6C", "set 2H 4D"])
    assert Sheet.filled_in(asked, [*added.typed, "drop 6C"]).typed == ["set 2H 4D"]
    assert is_right(asked, ["set 6C", "2H", "4D"])


@every_kind
def test_an_easy_question_has_two_players_few_cards_and_one_idea(kind):
    for asked in generated(kind)[::3]:
        position = position_of(asked)
        assert len(position.get("clubs") or position.get("totals") or "ab") == 2
        assert len(position.get("table", "").split()) <= 4
        assert len(position.get("pile", "").split()) <= 8
        if kind == "score":
            has_bonus = position["clubs"][0] > 6
            assert position["surs"] + position["jack_surs"] + has_bonus <= 1
