"""What a card takes from a table."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.rules import refusals
from game.rules.cards import (
    FACES,
    JACK,
    JACKS,
    NO_CARDS,
    NUMBERS,
    OF_RANK,
    ROYALS,
    Card,
    Cards,
    NotationError,
    distinct,
)

ELEVEN = 11
JACK_PREY = NUMBERS | JACKS


class Move(NamedTuple):
    card: Card
    taken: Cards = NO_CARDS

    @staticmethod
    def parse(text: str) -> Move:
        played, colon, taken = text.partition(":")
        words = [word.strip() for word in (played, *(taken.split("+") if colon else ()))]
        if not all(words):
            raise NotationError(f"{text[:40]!r} is not a move such as 5S or 5S:2H+4D")
        card, *rest = distinct(map(Card.parse, words))
        return Move(card, Cards.of(rest))

    @property
    def cards(self) -> Cards:
        """The played card and all that it takes."""
        return Cards(self.card.bit | self.taken.mask)

    def __str__(self) -> str:
        return f"{self.card}:{'+'.join(map(str, self.taken))}" if self.taken else str(self.card)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"


def captures(card: Card, table: Cards) -> list[Cards]:
    """Every set of table cards that `card` may take."""
    return [Cards(mask) for mask in _capture_masks(card.rank, table.mask)]


def legal_moves(hand: Iterable[Card], table: Cards) -> list[Move]:
    moves = []
    for card in hand:
        masks = _capture_masks(card.rank, table.mask)
        if not masks:
            moves.append(Move(card, NO_CARDS))
        for mask in masks:
            moves.append(Move(card, Cards(mask)))
    return moves


def refusal(move: Move, table: Cards) -> refusals.Refusal | None:
    """Why `move` cannot be made on `table`, or None if it can."""
    card, taken = move
    masks = _capture_masks(card.rank, table.mask)
    if not taken.mask:
        return refusals.MustCapture(card) if masks else None
    if taken.mask in masks:
        return None
    if missing := taken - table:
        return refusals.NotOnTable(missing)
    if card.is_number:
        if faces := taken & FACES:
            return refusals.FaceInSum(faces)
        return refusals.WrongSum(face_value(move.cards))
    if card.rank == JACK:
        if royals := taken & ROYALS:
            return refusals.JackTakesRoyals(royals)
        return refusals.JackLeaves((table & JACK_PREY) - taken)
    if strangers := taken - OF_RANK[card.rank]:
        return refusals.WrongRank(card, strangers)
    return refusals.OneAtATime(card)


def face_value(cards: Iterable[Card]) -> int:
    """What the number cards among `cards` add up to."""
    return sum(card.rank for card in cards if card.is_number)


def sets_totalling(total: int, cards: Cards) -> list[Cards]:
    """Every set of the number cards among `cards` that adds up to `total`."""
    return [Cards(mask) for mask in _sums(total, cards.mask & NUMBERS.mask)] if total > 0 else []


def _capture_masks(rank: int, table: int) -> tuple[int, ...]:
    if rank < JACK:
        wanted = ELEVEN - rank
        candidates = table & _up_to(wanted)
        return _sums(wanted, candidates) if candidates else ()
    if rank == JACK:
        prey = table & JACK_PREY.mask
        return (prey,) if prey else ()
    twins = table & OF_RANK[rank].mask
    return tuple(card.bit for card in Cards(twins)) if twins else ()


def _up_to(rank: int) -> int:
    return (1 << 4 * rank) - 1


def _sums(total: int, cards: int) -> tuple[int, ...]:
    """A crowded table has a thousand sums, so keeping those would take a lot of memory."""
    return (_kept_sums if cards.bit_count() <= 10 else _find_sums)(total, cards)


def _find_sums(total: int, cards: int) -> tuple[int, ...]:
    found: list[int] = []
    while cards:
        top = cards.bit_length() - 1
        bit = 1 << top
        cards ^= bit
        rest = total - (top // 4 + 1)
        if rest == 0:
            found.append(bit)
        elif rest > 0 and (smaller := cards & _up_to(rest)):
            found += [bit | others for others in _sums(rest, smaller)]
    return tuple(found)


_kept_sums = lru_cache(maxsize=8192)(_find_sums)
