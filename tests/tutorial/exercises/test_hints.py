"""Every kind's second hint, held by brute force against the position on screen."""

import re
from random import Random

import pytest
from bs4 import BeautifulSoup

from game.rules import HOME, ONLINE, Card
from game.wording.names import card_name
from tests import oracle
from tests.pages import HTMX, soup
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.questions.position import position_of
from tutorial.questions.sheet import Sheet

pytestmark = pytest.mark.usefixtures("english")


def cards_in(html):
    by_name = {card_name(Card.parse(card)): card for card in oracle.DECK}
    return [by_name[each["aria-label"]] for each in html.select("[role=img][aria-label]")]


class Hint:
    def __init__(self, sheet):
        html = BeautifulSoup(sheet.hints(2)[1], "html.parser")
        self.cards = cards_in(html)
        for card in html.select("[role=img]"):
            card.decompose()
        self.text = html.text
        self.numbers = [int(each) for each in re.findall(r"\d+", self.text)]


def total(cards):
    return sum(oracle.VALUE.get(card[0], 0) for card in cards.split())


def capture(hint, position, rules):
    rank = position["card"][0]
    if rank in oracle.VALUE:
        return hint.numbers == [11 - oracle.VALUE[rank]]
    words = {"J": "queens and kings aside", "Q": "another queen", "K": "another king"}
    return words[rank] in hint.text


def all_captures(hint, position, rules):
    sets = oracle.captures(position["card"], position["table"].split())
    return hint.numbers == [11 - total(position["card"]), len(sets)]


def sur(hint, position, rules):
    card, table = position["card"], position["table"].split()
    (taken,) = oracle.captures(card, table)
    is_denied = oracle.sur_under(rules, position) != oracle.sur(card, table)
    is_warned = "not every sur counts" in hint.text
    return sorted(hint.cards) == sorted([card, *taken]) and is_warned >= is_denied


def find_the_sur(hint, position, rules):
    if "single face card" in hint.text:
        return re.fullmatch("[JQK].", position["table"])
    return hint.numbers == [total(position["table"]), 11] and not re.search(
        "[JQK]", position["table"]
    )


def score(hint, position, rules):
    pile, clubs = position["pile"].split(), position["clubs"]
    scoring = [card for card in pile if card[0] in "AJ" or card in ("TD", "2C")]
    cancels = bool(position["their_surs"] and position["surs"] + position["jack_surs"])
    return (
        sorted(hint.cards) == sorted(scoring)
        and ("fewest" in hint.text) == (clubs.count(max(clubs)) > 1)
        and ("cancels" in hint.text) == cancels
    )


def clubs(hint, position, rules):
    return hint.numbers == [max(position["clubs"])]


def winner(hint, position, rules):
    totals = position["totals"]
    return hint.numbers == [side + 1 for side, each in enumerate(totals) if totals.count(each) > 1]


def safe_discard(hint, position, rules):
    return hint.numbers == [total(position["table"]), 11]


def taps(move):
    return move.replace(":", "+").split("+")


def best_move(hint, position, rules):
    deal = oracle.LastDeal(position)
    state = deal.start
    moves, best = list(deal.moves(state)), deal.best(state)
    if "rule out" in hint.text:
        return sorted(hint.cards) in [sorted(taps(move)) for move in moves if move not in best]
    if "ends the same" in hint.text:
        return moves == best

    def concedes_a_sur(move):
        after = deal.after(state, move)
        return any(deal.after(after, reply)[2] != after[2] for reply in deal.moves(after))

    follows = {
        "empty the table": lambda move: ":" in move and not deal.after(state, move)[0],
        "points to take": lambda move: ":" in move and re.search("A.|J.|TD|2C", move),
        "no chance of a sur": lambda move: not concedes_a_sur(move),
        "wins you a club": lambda move: ":" in move and "C" in move,
        "jack can wait": lambda move: move[0] != "J",
        "lay a card down": lambda move: ":" not in move,
    }
    (advice,) = (test for words, test in follows.items() if words in hint.text)
    following = set(filter(advice, moves))
    return following and following <= set(best)


IS_TRUE = {
    "capture": capture,
    "all-captures": all_captures,
    "sur": sur,
    "find-the-sur": find_the_sur,
    "score": score,
    "clubs": clubs,
    "winner": winner,
    "safe-discard": safe_discard,
    "best-move": best_move,
}


def screens(task, rng):
    """Each unanswered sheet on a right way through a task, and its position by the oracle."""
    sheet, start = Sheet(task), position_of(task)
    while not sheet.verdict:
        played = [step.split()[1] for step in sheet.typed if step.startswith("played")]
        position = dict(start)
        if task.slug == "best-move":
            position["moves"] = start["moves"] + played
        yield sheet, position
        if task.slug == "best-move":
            deal = oracle.LastDeal(position)
            typed = [*sheet.typed, *taps(rng.choice(deal.best(deal.start)))]
        elif task.slug == "all-captures" and not sheet.typed:
            typed = [*oracle.captures(start["card"], start["table"].split())[0], "add"]
        else:
            typed = oracle.right_answers(task.slug, start, task.rules)[0]
        sheet = Sheet.filled_in(task, typed)


@pytest.mark.parametrize("kind", KINDS)
def test_the_hint_is_true_of_the_position_on_screen(kind):
    rng = Random(kind)
    for level in list(Difficulty) * 6:
        for rules in (ONLINE, HOME):
            task = KINDS[kind].generate(rng, level, rules=rules)
            for sheet, position in screens(task, rng):
                hint = Hint(sheet)
                assert IS_TRUE[kind](hint, position, task.rules), (hint.text, position)


@pytest.fixture
def half_played():
    """A last deal after one best move and its reply, where a move can still be wrong."""
    rng = Random(1)
    while True:
        task = KINDS["best-move"].generate(rng, Difficulty.MEDIUM)
        for sheet, position in screens(task, rng):
            deal = oracle.LastDeal(position)
            if sheet.typed and len(deal.best(deal.start)) == 1 < len([*deal.moves(deal.start)]):
                return Exercise(task, Difficulty.MEDIUM), list(sheet.typed), deal


def board_on(page):
    return [sorted(cards_in(zone)) for zone in page.select(".felt .zone")]


def send(client, asked, **form):
    return soup(client.post(asked.link, form, headers=HTMX))


def test_a_miss_on_a_later_move_draws_that_moves_board(visitor, half_played):
    asked, steps, deal = half_played
    (best,) = deal.best(deal.start)
    wrong = next(move for move in deal.moves(deal.start) if move != best)
    before = send(visitor, asked, answer=steps, hint=1)
    assert board_on(before)[1] == sorted(deal.start[0])
    for page in (
        send(visitor, asked, answer=[*steps, *taps(wrong)]),
        soup(visitor.get(asked.link)),
    ):
        assert board_on(page) == board_on(before)
        assert {cards_in(each)[0] for each in page.select(".taken")} == set(taps(best))
        marked_wrong = {cards_in(each)[0] for each in page.select(".place.wrong")}
        assert marked_wrong == set(taps(wrong)) - set(taps(best))


def test_hints_and_the_answer_shown_follow_the_moves_made(visitor, half_played):
    asked, steps, deal = half_played
    pages = [send(visitor, asked, answer=steps, hint=number) for number in (1, 2, 3)]
    on_screen = Sheet.resumed(asked.task, steps)
    assert pages[1].select(".hint")[1].text == (
        BeautifulSoup(on_screen.hints(2)[1], "html.parser").text
    )
    reloaded = soup(visitor.get(pages[2].select_one("[data-here]")["data-here"]))
    for page in (pages[2], reloaded):
        assert board_on(page)[1] == sorted(deal.start[0])
        assert {cards_in(each)[0] for each in page.select(".taken")} == set(
            taps(deal.best(deal.start)[0])
        )
