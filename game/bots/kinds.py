"""Cards that no rule tells apart, such as 7H and 7S, are one kind."""

from game.rules.cards import CLUBS, DECK, OF_RANK, RANKS, Cards
from game.rules.moves import Move
from game.rules.scoring import TEN_OF_DIAMONDS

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
