"""Cards that no rule tells apart, such as 7H and 7S, are one kind."""

from collections.abc import Callable, Iterable

from game.rules.cards import CLUBS, DECK, OF_RANK, RANKS, Card, Cards
from game.rules.moves import Move
from game.rules.scoring import TEN_OF_DIAMONDS
from game.rules.view import View

_TEN_OF_DIAMONDS = Cards.of([TEN_OF_DIAMONDS])

# The thirteen clubs, the thirteen ranks in the other suits, and the ten of diamonds.
KINDS = (
    *(OF_RANK[rank] & CLUBS for rank in RANKS),
    *(OF_RANK[rank] - CLUBS - _TEN_OF_DIAMONDS for rank in RANKS),
    _TEN_OF_DIAMONDS,
)
KIND_OF = {card: next(n for n, kind in enumerate(KINDS) if card in kind) for card in DECK}


def likeness(move: Move) -> tuple[int, ...]:
    """Equal for two moves on one table exactly when they differ only in suits that score alike."""
    return (KIND_OF[move.card], *sorted(KIND_OF[card] for card in move.taken))


def stand_ins(moves: Iterable[Move]) -> dict[Move, Move]:
    """For each move on one table, the first of those that are like it."""
    firsts: dict[tuple[int, ...], Move] = {}
    return {move: firsts.setdefault(likeness(move), move) for move in moves}


def restated(view: View, stand_in: Move, move: Move) -> Callable[[Move], Move]:
    """Turns a move that may follow `stand_in` into its twin after `move`, which is like it."""
    twins = dict(zip(_by_role(view, stand_in), _by_role(view, move), strict=True))

    def twin(card: Card) -> Card:
        return twins.get(card, card)

    return lambda later: Move(twin(later.card), Cards.of(map(twin, later.taken)))


def _by_role(view: View, move: Move) -> list[Card]:
    hand, moved = view.hand, move.cards
    return sorted(
        hand | view.board.table, key=lambda card: (KIND_OF[card], card in hand, card in moved)
    )
