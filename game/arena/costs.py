"""Measure the bots' time and memory at their worst: `python -m game.arena.costs`."""

import time
from collections.abc import Callable
from functools import partial
from random import Random

import psutil

from game.arena.summary import timing
from game.bots import casual, expert, solver
from game.bots.analysis import analyse
from game.rules.board import Board
from game.rules.cards import ACES, DECK, JACKS, ROYALS, parse_in_order
from game.rules.moves import Move, legal_moves
from game.rules.round import Round
from game.rules.ruleset import OPENING_SIZE, Rules
from game.rules.view import View

FORMATS = (Rules(), Rules(players=3), Rules(players=4), Rules(players=4, partners=True))
LAST_DEALS = 1000
EVENS = [card for card in DECK if card.is_number and card.rank % 2 == 0]


def worst_table(rules: Rules) -> View:
    """The twenty even cards, reached by legal moves, against four aces at the start of a deal."""
    board = Board.start(EVENS[:OPENING_SIZE], rules)
    waiting = map(Move.parse, ["QC", "QD:QC", "QH", "QS:QH", "KC", "KD:KC", "KH", "KS:KH"])
    for card in EVENS[OPENING_SIZE:]:
        board = board.play(Move(card))
    while board.turn % rules.moves_in_a_deal:
        board = board.play(next(waiting))
    return View.of_mover(board, ACES)


def crowded_round(last_hands: str = "AD AC 3H 5D 3C AH 7C 3D") -> Round:
    """A two-player round as its last deal begins, with the twenty even cards on the table.

    The last hands are the leader's four cards and then the dealer's, all odd.
    """
    held = parse_in_order(last_hands)
    odds = [card for card in reversed(DECK) if card.is_number and card.rank % 2]
    odds = [card for card in odds if card not in held]
    played = odds[:OPENING_SIZE]
    # Jacks sweep up the other odd cards, and the queens and kings take each other.
    for jack, swept in zip(JACKS, ([], odds[4:8], odds[8:10], odds[10:]), strict=True):
        played += [*swept, jack]
    played += [*ROYALS, *EVENS]
    opening, played = played[:OPENING_SIZE], played[OPENING_SIZE:]
    deals = (played[start : start + 8] for start in range(0, len(played), 8))
    dealt = [card for deal in deals for card in (*deal[::2], *deal[1::2])]
    state = Round.deal([*opening, *dealt, *held])
    for card in played:
        state = state.play(legal_moves([card], state.board.table)[0])
    return state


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
    worst = {
        "partners" if each.partners else f"{each.players} players": worst_table(each)
        for each in FORMATS
    }
    for name, view in (worst | {"a last deal": crowded_round().view(0)}).items():
        move = _milliseconds(partial(expert.choose, view, rng))
        review = _milliseconds(partial(analyse, view))
        print(f"worst table, {name}: move {move:.0f} ms, analysis {review:.0f} ms, {_memory()}")


def _memory() -> str:
    return f"{psutil.Process().memory_info().rss / 1e6:.0f} MB in use"


if __name__ == "__main__":
    main()
