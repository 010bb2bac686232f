"""Measure the bots' time and memory at their worst: `python -m game.arena.costs`."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

import psutil

from game.arena.summary import timing
from game.bots import casual, expert, solver
from game.bots.analysis import analyse
from game.rules.board import Board, View
from game.rules.cards import ACES, ALL_CARDS, DECK, NO_CARDS, Cards
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import OPENING_SIZE, Rules

FORMATS = (Rules(), Rules(players=3), Rules(players=4), Rules(players=4, partners=True))
LAST_DEALS = 1000


def worst_table(rules: Rules) -> View:
    """The twenty even cards, reached by legal moves, against four aces at the start of a deal."""
    evens = [card for card in DECK if card.is_number and card.rank % 2 == 0]
    board = Board.start(evens[:OPENING_SIZE], rules)
    waiting = map(Move.parse, ["QC", "QD:QC", "QH", "QS:QH", "KC", "KD:KC", "KH", "KS:KH"])
    for card in evens[OPENING_SIZE:]:
        board = board.play(Move(card))
    while board.turn % rules.moves_in_a_deal:
        board = board.play(next(waiting))
    return View.of_mover(board, ACES)


def _worst_last_deal() -> View:
    """The same table, as if the rest of the round had been played but for two threes and fives."""
    view = worst_table(Rules())
    board = view.board
    gone = ALL_CARDS - board.table - ACES - Cards.parse("3C 3D 5C 5S")
    board = board._replace(seen=board.table | gone, piles=(gone, NO_CARDS))
    return View.of_mover(board, ACES)


def _last_deal(rng: Random) -> View:
    state = Round.shuffled(rng)
    while not state.board.is_last_deal:
        state = state.play(casual.choose(state.view(state.board.mover), rng))
    return state.view(state.board.mover)


def _milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def main() -> None:
    rng = Random(0)
    solved = [_milliseconds(partial(solver.margins, _last_deal(rng))) for _ in range(LAST_DEALS)]
    print(f"solving a whole last deal: {timing(solved)}")
    print(f"before any search: {_memory()}")
    first = _milliseconds(partial(expert.choose, Round.shuffled(rng).view(0), rng))
    print(f"the first search, which loads NumPy and builds tables: {first:.0f} ms, {_memory()}")
    for rules in FORMATS:
        view = worst_table(rules)
        move = _milliseconds(partial(expert.choose, view, rng))
        review = _milliseconds(partial(analyse, view))
        name = "partners" if rules.partners else f"{rules.players} players"
        print(f"worst table, {name}: move {move:.0f} ms, analysis {review:.0f} ms, {_memory()}")
    last = _milliseconds(partial(expert.choose, _worst_last_deal(), rng))
    print(f"worst table in a last deal: move {last:.0f} ms, {_memory()}")


def _memory() -> str:
    return f"{psutil.Process().memory_info().rss / 1e6:.0f} MB in use"


if __name__ == "__main__":
    main()
