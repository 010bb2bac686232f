"""Cards, sets of cards, and their notation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
RANKS = range(ACE, KING + 1)
RANK_LETTERS = "A23456789TJQK"


class NotationError(ValueError):
    """Text that does not spell the cards or the move that it should."""


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return self.name[0]


@dataclass(frozen=True, slots=True, order=True)
class Card:
    rank: int
    suit: Suit
    bit: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "bit", 1 << ((self.rank - 1) * 4 + self.suit))

    @staticmethod
    def parse(text: str) -> Card:
        # Without the ASCII check, upper() would turn a long s into a spade.
        card = _BY_NAME.get(text.upper().replace("10", "T")) if text.isascii() else None
        if card is None:
            raise NotationError(f"unknown card {text[:20]!r}")
        return card

    @property
    def is_number(self) -> bool:
        return self.rank < JACK

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        """So that a copy is the deck's own card."""
        return Card.parse, (str(self),)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + self.suit.letter

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


DECK = tuple(Card(rank, suit) for rank in RANKS for suit in Suit)
_BY_NAME = {str(card): card for card in DECK}


def parse_in_order(text: str) -> tuple[Card, ...]:
    """Cards separated by spaces, as written."""
    return distinct(Card.parse(word) for word in text.split())


def distinct(cards: Iterable[Card]) -> tuple[Card, ...]:
    seen: list[Card] = []
    mask = 0
    for card in cards:
        if mask & card.bit:
            raise NotationError(f"{card} is named twice")
        mask |= card.bit
        seen.append(card)
    return tuple(seen)


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


class Cards:
    """An immutable set of cards that iterates by rank, then suit."""

    __slots__ = ("mask",)

    def __init__(self, mask: int = 0) -> None:
        self.mask = mask

    @staticmethod
    def of(cards: Iterable[Card]) -> Cards:
        mask = 0
        for card in cards:
            mask |= card.bit
        return Cards(mask)

    @staticmethod
    def parse(text: str) -> Cards:
        return Cards.of(parse_in_order(text))

    def __iter__(self) -> Iterator[Card]:
        mask = self.mask
        while mask:
            lowest = mask & -mask
            yield DECK[lowest.bit_length() - 1]
            mask ^= lowest

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __bool__(self) -> bool:
        return self.mask != 0

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and self.mask & card.bit != 0

    def __or__(self, other: Cards) -> Cards:
        return Cards(self.mask | other.mask)

    def __and__(self, other: Cards) -> Cards:
        return Cards(self.mask & other.mask)

    def __sub__(self, other: Cards) -> Cards:
        return Cards(self.mask & ~other.mask)

    def __le__(self, other: Cards) -> bool:
        return self.mask & ~other.mask == 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cards) and self.mask == other.mask

    def __hash__(self) -> int:
        return hash(self.mask)

    def __str__(self) -> str:
        return spell(self)

    def __repr__(self) -> str:
        return f"Cards.parse('{self}')"


NO_CARDS = Cards()
ALL_CARDS = Cards.of(DECK)
OF_RANK = {rank: Cards.of(card for card in DECK if card.rank == rank) for rank in RANKS}
NUMBERS = Cards.of(card for card in DECK if card.is_number)
CLUBS = Cards.of(card for card in DECK if card.suit is Suit.CLUBS)
ACES, JACKS, QUEENS, KINGS = (OF_RANK[rank] for rank in (ACE, JACK, QUEEN, KING))
ROYALS = QUEENS | KINGS
FACES = JACKS | ROYALS
