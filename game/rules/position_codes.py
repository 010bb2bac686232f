"""A position as a code for an address. docs/rules.md describes it."""

import re
from collections.abc import Iterable

from game.rules.board import Board, View
from game.rules.cards import RANK_LETTERS, Card, Cards, NotationError, Suit, distinct
from game.rules.codes import code_of, from_code
from game.rules.moves import Move

# An empty field would leave two underscores together, which messengers read as formatting.
NOTHING = "x"

_RUN = f"([{RANK_LETTERS}]+)([CDHS])"
_FIELDS = 9


def write_position(view: View) -> str:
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


def read_position(code: str) -> View:
    """Raises `NotationError`, `IllegalMove`, or a `RulesError` such as `ImpossiblePosition`."""
    fields = code.strip().lower().split("_")
    if len(fields) != _FIELDS or not code.isascii():
        raise NotationError(f"a position's code has {_FIELDS} fields in Latin letters and digits")
    rules, scores, table, piles, surs, capturer, moves, seat, hand = fields
    board = Board.remembered(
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
