"""Meeting puzzles as a learner would, knowing only what their pages say."""

import json
from functools import reduce
from random import Random

from game.coach import Theme
from game.rules import ONLINE, Cards, Move, Round, Rules
from game.rules.board import Board
from game.rules.cards import parse_in_order
from game.rules.puzzle_codes import read_puzzle
from game.rules.view import View
from game.serving.searching import analysis_of
from tests.pages import HTMX, soup
from tutorial.puzzles import bank
from tutorial.puzzles.models import OwnPosition


def view_at(turn, seed=0, rules=ONLINE, scores_before=None):
    """The mover's view in a round of random moves."""
    rng = Random(seed)
    state = Round.shuffled(rng, rules, scores_before)
    for _ in range(turn):
        state = state.play(rng.choice(state.legal_moves()))
    return state.view(state.board.mover)


def view_asked(question):
    """From the text of `data-question`."""
    asked = json.loads(question)
    rules = Rules.from_switches(asked["rules"])
    start = Board.start(parse_in_order(asked["opening"]), rules, asked["scores_before"])
    board = reduce(Board.play, map(Move.parse, asked["moves"]), start)
    return View.of_mover(board, Cards.parse(asked["hand"]))


def best_move(view):
    return analysis_of(view).best.move


def worst_move(view):
    return analysis_of(view).options[-1].move


def banked(theme=Theme.GUARDING, fits=lambda view: True):
    return next(each for each in bank.easiest_first(theme) if fits(read_puzzle(each.code)))


def address(puzzle):
    return f"/puzzles/p/{puzzle.code}/"


def form_for(page, choose):
    view = view_asked(page.select_one("[data-question]")["data-question"])
    move = choose(view)
    return {"turn": view.board.turn, "card": str(move.card), "take": list(map(str, move.taken))}


def make_move(client, page, choose=best_move):
    response = client.post(
        page.select_one("form.move")["action"], form_for(page, choose), headers=HTMX
    )
    assert response.status_code == 200
    return soup(response)


def solve(client, url="/puzzles/", choose=best_move):
    """Gives the page with the verdict."""
    page = soup(client.get(url))
    while page.select_one("form.move"):
        page = make_move(client, page, choose)
    return page


def keep_a_mistake(learner, view=None):
    view = view or read_puzzle(banked(Theme.JACKS).code)
    OwnPosition.objects.keep(learner, view, worst_move(view), Theme.JACKS)


def meet_puzzles(client, learner):
    solve(client)
    keep_a_mistake(learner)
