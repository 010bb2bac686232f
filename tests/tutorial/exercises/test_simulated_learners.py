"""Learners simulated on plain positions: right but for one misconception, guessing, or perfect."""

from collections import Counter
from random import Random

import pytest

from game.rules import ONLINE
from tests import oracle
from tests.questions import right_answer
from tests.tutorial.exercises.test_kinds import RULE_KINDS, possible_answers
from tests.tutorial.exercises.test_questions import wrong_answer
from tutorial.exercises.kinds import KINDS, SLIPS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.models import Standing
from tutorial.exercises.progress.mastery import ANNOUNCED_CAP, Evidence, Level, Skill
from tutorial.exercises.progress.planning import Planner
from tutorial.exercises.views.answers import ExerciseQuestion
from tutorial.learners.models import Learner
from tutorial.questions.answering import Entry, record
from tutorial.questions.position import position_of
from tutorial.questions.sheet import Sheet


def adding_to(total, table):
    numbers = [card for card in table if card[0] in oracle.VALUE]
    sums = (
        each for each in oracle.subsets(numbers) if sum(oracle.VALUE[c[0]] for c in each) == total
    )
    return next(sums, None)


def capture_with(slip, position):
    card, table = position["card"], position["table"].split()
    legal, value = oracle.captures(card, table), oracle.VALUE.get(card[0])
    faces = [each for each in table if each[0] in "JQK"]
    match slip:
        case "own-card" if value:
            return adding_to(11, table) or ["nothing"]
        case "near-sum" if value and not legal:
            return adding_to(10 - value, table) or adding_to(12 - value, table)
        case "face-in-sum" if value == 1 and not legal:
            return faces[:1]
        case "suits-must-match" if value:
            return next((s for s in legal if all(c[1] == card[1] for c in s)), ["nothing"])
        case "jack-takes-royals" if card[0] == "J":
            return table
        case "jack-leaves" if card[0] == "J":
            return [each for each in table if each[0] == "J"] or ["nothing"]
        case "two-kings" if card[0] in "QK":
            return [each for each in table if each[0] == card[0]]
        case "two-sets" if value:
            return next((a + b for a in legal for b in legal if not set(a) & set(b)), None)


def sur_with(slip, position):
    card, table = position["card"], position["table"].split()
    earned, clears = oracle.sur(card, table), len(oracle.captures(card, table)[0]) == len(table)
    beliefs = {
        "jack-sweep": (card[0] == "J" and clears and not earned, "5"),
        "leftover": (not clears and not position["last_move"], "5"),
        "final-sweep": (not clears and position["last_move"], "5"),
        "jack-sur-five": (earned == 10, "5"),
        "jack-sur-fifteen": (earned == 10, "15"),
        "royal-sur": (card[0] in "QK", "0"),
    }
    applies, says = beliefs[slip]
    return [says] if applies else None


def score_with(slip, position):
    clubs, cards = position["clubs"], position["cards"]
    without_two = [clubs[0] - ("2C" in position["pile"]), *clubs[1:]]
    beliefs = {
        "most-cards": {"bonus": cards[0] > max(cards[1:])},
        "two-is-no-club": {"bonus": oracle.clubs_to(without_two) == 0},
        "ten-and-two-swapped": {"ten": 2, "two": 3},
        "surs-forgotten": {"surs": 0},
        "aces-forgotten": {"ace": 0},
        "jacks-forgotten": {"jack": 0},
        "ten-as-ten": {"ten": 10},
    }
    return [str(oracle.score(position, **beliefs[slip]))]


def believing(slip, asked):
    kind, position = asked.task.slug, position_of(asked.task)
    typed = None
    if SLIPS[slip] in asked.task.slips:
        match kind:
            case "capture":
                typed = capture_with(slip, position)
            case "all-captures":
                typed = right_answer(asked)[:1]
            case "sur":
                typed = sur_with(slip, position)
            case "find-the-sur":
                typed = [card for card in position["hand"].split() if card[0] == "J"][:1]
            case "score":
                typed = score_with(slip, position)
            case "clubs":
                typed = [str(position["clubs"].index(max(position["clubs"])))]
            case "winner":
                surs_first = slip == "most-surs"
                order = ("sur_points", "totals") if surs_first else ("totals", "sur_points")
                typed = oracle.places(oracle.ranking(position, (*order, "cards")))
    return typed or right_answer(asked)


def practise(answering, count, seed, ask=Planner.most_needed):
    learner, rng = Learner.objects.create().pk, Random(seed)
    for _ in range(count):
        asked = ask(Planner.of(learner, rng))
        sheet = Sheet.filled_in(asked.task, answering(asked))
        while sheet.verdict is None:
            move = rng.choice(sheet.task.start.legal_moves())
            sheet = Sheet.filled_in(asked.task, [*sheet.typed, *map(str, move.cards)])
        yield asked, record(learner, ExerciseQuestion(asked), Entry(sheet.typed, sheet.verdict))


MISCONCEPTIONS = [
    (kind, slip.slug) for kind in RULE_KINDS for slip in KINDS[kind].slips_under(ONLINE)
]


@pytest.mark.parametrize(("kind", "slip"), MISCONCEPTIONS)
@pytest.mark.parametrize("button", ["practise", "kind"])
def test_a_misconception_is_named_and_drilled_within_20_questions(db, kind, slip, button):
    ask = Planner.most_needed if button == "practise" else lambda p: p.next_of_kind(KINDS[kind])
    was_told = False
    for asked, attempt in practise(lambda asked: believing(slip, asked), 20, slip, ask):
        if was_told and SLIPS[slip] in asked.task.exposes() and not asked.repeats:
            return
        was_told |= attempt.slips == [slip]
    pytest.fail("never drilled" if was_told else "never told")


def test_a_learner_who_is_always_right_masters_each_skill_within_15_questions(db):
    asked_of, levels = Counter(), {kind: [] for kind in KINDS}
    for asked, attempt in practise(right_answer, 15 * len(KINDS), seed=1):
        kind = asked.task.slug
        if Standing.objects.of(attempt.learner_id).skill(kind).level < Level.MASTERED:
            asked_of[kind] += 1
        levels[kind].append(asked.difficulty)
    standing = Standing.objects.of(attempt.learner_id)
    assert {standing.skill(kind).level for kind in KINDS} == {Level.MASTERED}
    assert max(asked_of.values()) < 15
    assert all(each == sorted(each) and set(each) == set(Difficulty) for each in levels.values())


def test_the_top_level_is_earned_only_in_mixed_practice(db):
    *_, (_, attempt) = practise(right_answer, 30, 1, lambda p: p.new_question(KINDS["sur"]))
    assert Standing.objects.of(attempt.learner_id).skill("sur").level is Level.SKILLED


def after_drilling(kinds, answering, count):
    """The attempts in mixed practice of one who has taken these kinds as far as they go alone."""

    def ask(planner):
        drilled = planner.standing.answered // ANNOUNCED_CAP
        is_drilling = drilled < len(kinds)
        return planner.new_question(KINDS[kinds[drilled]]) if is_drilling else planner.most_needed()

    def answer(asked):
        return right_answer(asked) if asked.task.slug in kinds else answering(asked)

    drills = ANNOUNCED_CAP * len(kinds)
    return [attempt for _, attempt in practise(answer, drills + count, 1, ask)][drills:]


@pytest.mark.parametrize("kinds", [[kind] for kind in KINDS] + [["sur", "clubs", "score"]])
def test_mixed_practice_gives_the_last_level_in_eight_questions_a_skill(db, kinds):
    attempts = after_drilling(kinds, right_answer, 8 * len(kinds))
    asked = [attempt.kind for attempt in attempts]
    assert set(asked[: 2 * len(kinds)]) > set(kinds)
    assert sum(kind in kinds for kind in asked) == 4 * len(kinds)
    assert {attempts[-1].standing.skill(kind).level for kind in kinds} == {Level.MASTERED}


def test_misses_in_other_skills_do_not_keep_the_last_level_away(db):
    attempts = after_drilling(["sur"], wrong_answer, 20)
    assert attempts[-1].standing.skill("sur").is_mastered
    assert any(attempt.is_repeat for attempt in attempts)


def test_a_learner_who_guesses_never_reaches_mastery(db):
    rng = Random(2)

    def guess(asked):
        return rng.choice(possible_answers(asked.task.slug, position_of(asked.task)))

    for asked, attempt in practise(guess, 300, seed=2):
        assert Standing.objects.of(attempt.learner_id).skill(asked.task.slug).level < Level.MASTERED


def test_even_a_lucky_guesser_on_the_smallest_choice_does_not_get_there():
    rng, skill = Random(3), Skill()
    for _ in range(10_000):
        skill.note(Evidence(rng.random() < 0.4, False, 3, True, [], []))
        assert skill.level < Level.MASTERED
