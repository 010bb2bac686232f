"""A position as one seat sees it, and its code for an address, which docs/rules.md describes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass

from game.rules.board import Board
from game.rules.cards import RANK_LETTERS, Card, Cards, NotationError, Suit, distinct
from game.rules.codes import code_of, from_code
from game.rules.moves import Move, legal_moves
from game.rules.positions import ImpossiblePosition, PositionFlaw, remembered_board
from game.rules.ruleset import RulesError

# An empty field would leave two underscores together, which messengers read as formatting.
NOTHING = "x"

_RUN = f"([{RANK_LETTERS}]+)([CDHS])"
_FIELDS = 9


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """A position: all that one seat may know, which is the board and its own hand.

    `str()` gives its code. Views with one code are equal, whatever the moves of earlier deals.
    """

    board: Board
    seat: int
    hand: Cards

    @staticmethod
    def of_mover(board: Board, hand: Cards) -> View:
        """The view of the seat to move, from a hand that it claims to hold."""
        if board.is_over:
            raise RulesError("the round is over, so nobody is to move")
        return View.of_seat(board, board.mover, hand)

    @staticmethod
    def of_seat(board: Board, seat: int, hand: Cards) -> View:
        if seat not in range(board.rules.players):
            raise ImpossiblePosition(PositionFlaw.NO_SUCH_SEAT, seat=seat)
        if twice := hand & board.seen:
            raise ImpossiblePosition(PositionFlaw.CARD_TWICE, cards=twice)
        if len(hand) != (size := board.hand_size(seat)):
            raise ImpossiblePosition(PositionFlaw.HAND_SIZE, due=size, held=len(hand))
        return View(board, seat, hand)

    @staticmethod
    def parse(code: str) -> View:
        """Raises `NotationError`, `IllegalMove`, or a `RulesError` such as `ImpossiblePosition`."""
        return _read_position(code)

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.hand, self.board.table) if self.board.mover == self.seat else []

    def __str__(self) -> str:
        return _write_position(self)

    def __repr__(self) -> str:
        return f"View.parse('{self}')"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash((self.board.table, self.board.piles, self.hand))


def _write_position(view: View) -> str:
    board = view.board
    start = next(past for past in (*board.boards_before(), board) if past.deal == board.deal)
    fields = [
        [code_of(board.rules)],
        map(str, board.scores_before),
        [_write_cards(start.table)],
        map(_write_cards, start.piles),
        map(str, start.sur_points),
        [] if start.last_capturer is None else [str(start.last_capturer)],
        [_write_move(turn.move) for turn in board.history[len(start.history) :]],
        [str(view.seat)],
        [_write_cards(view.hand)],
    ]
    return "_".join("-".join(field) or NOTHING for field in fields)


def _read_position(code: str) -> View:
    fields = code.strip().lower().split("_")
    if len(fields) != _FIELDS or not code.isascii():
        raise NotationError(f"a position's code has {_FIELDS} fields in Latin letters and digits")
    rules, scores, table, piles, surs, capturer, moves, seat, hand = fields
    board = remembered_board(
        Cards.of(_read_cards(table)),
        [Cards.of(_read_cards(pile)) for pile in piles.split("-")],
        from_code(rules),
        scores_before=[_read_number(score) for score in scores.split("-")],
        sur_points=[_read_number(points) for points in surs.split("-")],
        last_capturer=None if capturer == NOTHING else _read_number(capturer),
    )
    for move in [] if moves == NOTHING else moves.split("-"):
        board = board.play(_read_move(move))
    return View.of_seat(board, _read_number(seat), Cards.of(_read_cards(hand)))


def _write_cards(cards: Cards) -> str:
    """Each suit's ranks and then its letter: `A5CKS` is AC, 5C and KS."""
    runs = {suit: _ranks(card for card in cards if card.suit is suit) for suit in Suit}
    return "".join(ranks + suit.letter for suit, ranks in runs.items() if ranks) or NOTHING


def _ranks(cards: Iterable[Card]) -> str:
    return "".join(RANK_LETTERS[card.rank - 1] for card in cards)


def _write_move(move: Move) -> str:
    return f"{move.card}{_write_cards(move.taken) if move.taken else ''}"


def _read_cards(text: str) -> tuple[Card, ...]:
    if text == NOTHING:
        return ()
    if not re.fullmatch(f"(?:{_RUN})+", text.upper()):
        raise NotationError(f"{text[:40]!r} is not cards such as A5CKS")
    runs = re.findall(_RUN, text.upper())
    return distinct(Card.parse(rank + suit) for ranks, suit in runs for rank in ranks)


def _read_move(text: str) -> Move:
    if not (cards := _read_cards(text)):
        raise NotationError(f"{text!r} is not a move such as 5S or 5S4D2H")
    return Move(cards[0], Cards.of(cards[1:]))


def _read_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise NotationError(f"{text[:40]!r} is not a number")
    return int(text)
