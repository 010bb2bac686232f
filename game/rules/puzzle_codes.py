"""The mover's view with every move since the opening, as a short code. See docs/practice.md.

Addresses and stored attempts hold these codes, so the way of writing them must never change.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, digits
from typing import TypeVar

from game.rules.board import Board
from game.rules.cards import ALL_CARDS, NO_CARDS, Card, Cards, NotationError
from game.rules.codes import code_of, from_code
from game.rules.moves import Move, captures
from game.rules.ruleset import MOVES_IN_A_ROUND, ONLINE, OPENING_SIZE
from game.rules.view import View

T = TypeVar("T")

ALPHABET = digits + ascii_lowercase
#: Every code is a multiple of this prime, so that one that is mistyped or cut short is refused.
CHECK = 1297

_CODE = re.compile(r"([0-9a-z]{1,99})(?:_([0-9a-z.-]{1,200})_([0-9]{1,9}(?:-[0-9]{1,9})+))?")


def write_puzzle(view: View) -> str:
    """One number, whose digits say which card was chosen each time among those that could be."""
    number = 1
    for chosen, choices in reversed(list(_choices(view))):
        number = number * choices + chosen
    code, board = _in_letters(number * CHECK), view.board
    if board.rules == ONLINE and not any(board.scores_before):
        return code
    return "_".join([code, code_of(board.rules), "-".join(map(str, board.scores_before))])


def read_puzzle(code: str) -> View:
    """Raises `NotationError` or `RulesError`."""
    if not (found := _CODE.fullmatch(code)):
        raise NotationError(f"{code[:40]!r} is not a puzzle's code")
    number = _Digits(int(found[1], len(ALPHABET)) // CHECK)
    rules = from_code(found[2]) if found[2] else ONLINE
    scores = [int(score) for score in found[3].split("-")] if found[3] else None
    unseen = list(ALL_CARDS)
    turn = number.choose(range(MOVES_IN_A_ROUND))
    board = Board.start([number.draw(unseen) for _ in range(OPENING_SIZE)], rules, scores)
    for _ in range(turn):
        card = number.draw(unseen)
        board = board.play(Move(card, number.choose(_outcomes(card, board.table))))
    hand = Cards.of(number.draw(unseen) for _ in range(board.hand_size(board.mover)))
    view = View.of_mover(board, hand)
    if write_puzzle(view) != code:
        raise NotationError(f"{code[:40]!r} is mistyped or cut short")
    return view


def _choices(view: View) -> Iterator[tuple[int, int]]:
    unseen = list(ALL_CARDS)

    def drawn(card: Card) -> tuple[int, int]:
        place = unseen.index(card)
        del unseen[place]
        return place, len(unseen) + 1

    yield view.board.turn, MOVES_IN_A_ROUND
    yield from map(drawn, view.board.opening)
    for turn in view.board.history:
        yield drawn(turn.move.card)
        outcomes = _outcomes(turn.move.card, turn.table)
        yield outcomes.index(turn.move.taken), len(outcomes)
    yield from map(drawn, view.hand)


class _Digits:
    def __init__(self, number: int) -> None:
        self._left = number

    def choose(self, choices: Sequence[T]) -> T:
        self._left, chosen = divmod(self._left, len(choices))
        return choices[chosen]

    def draw(self, unseen: list[Card]) -> Card:
        return unseen.pop(self.choose(range(len(unseen))))


def _outcomes(card: Card, table: Cards) -> list[Cards]:
    return sorted(captures(card, table), key=lambda taken: taken.mask) or [NO_CARDS]


def _in_letters(number: int) -> str:
    letters = ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        letters = ALPHABET[digit] + letters
    return letters
