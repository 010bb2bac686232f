"""The count at the end of a round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from game.rules.cards import ACES, ALL_CARDS, CLUBS, JACKS, Card, Cards
from game.rules.ranking import Finish, Tie, rank_sides, ties

TEN_OF_DIAMONDS = Card.parse("TD")
TWO_OF_CLUBS = Card.parse("2C")
MOST_CLUBS = 7
CLUBS_MAJORITY = len(CLUBS) // 2 + 1


class Item(StrEnum):
    """A line of the score sheet."""

    CLUBS = "clubs"
    TEN_OF_DIAMONDS = "ten-of-diamonds"
    TWO_OF_CLUBS = "two-of-clubs"
    ACES = "aces"
    JACKS = "jacks"
    SURS = "surs"


class Prize(NamedTuple):
    cards: Cards
    each: int


PRIZES = {
    Item.TEN_OF_DIAMONDS: Prize(Cards(TEN_OF_DIAMONDS.bit), 3),
    Item.TWO_OF_CLUBS: Prize(Cards(TWO_OF_CLUBS.bit), 2),
    Item.ACES: Prize(ACES, 1),
    Item.JACKS: Prize(JACKS, 1),
}
POINT_CARDS = Cards.of(card for prize in PRIZES.values() for card in prize.cards)


def card_points(cards: Cards) -> int:
    """What the cards score by themselves, without the clubs bonus."""
    return _points_of(cards.mask & POINT_CARDS.mask)


@cache
def _points_of(mask: int) -> int:
    return sum(each * (mask & prized.mask).bit_count() for prized, each in PRIZES.values())


BASE_POINTS = card_points(ALL_CARDS) + MOST_CLUBS


def clubs_winner(counts: Sequence[int]) -> int | None:
    for extreme in (max(counts), min(counts)):
        if counts.count(extreme) == 1:
            return counts.index(extreme)
    return None


class ScoreLine(NamedTuple):
    item: Item
    cards: Cards
    points: int


@dataclass(frozen=True, slots=True)
class SideScore:
    """One side's count."""

    pile: Cards
    sur_points: int
    has_clubs_bonus: bool

    @property
    def lines(self) -> list[ScoreLine]:
        held = {item: self.pile & prize.cards for item, prize in PRIZES.items()}
        return [
            ScoreLine(Item.CLUBS, self.pile & CLUBS, MOST_CLUBS * self.has_clubs_bonus),
            *(
                ScoreLine(item, cards, len(cards) * PRIZES[item].each)
                for item, cards in held.items()
            ),
            ScoreLine(Item.SURS, Cards(), self.sur_points),
        ]

    @property
    def total(self) -> int:
        return card_points(self.pile) + MOST_CLUBS * self.has_clubs_bonus + self.sur_points

    @property
    def finish(self) -> Finish:
        return Finish(self.total, len(self.pile), self.sur_points)


@dataclass(frozen=True, slots=True)
class Result:
    scores: tuple[SideScore, ...]
    clubs_to: int | None
    last_capturer: int | None

    @property
    def totals(self) -> list[int]:
        return [score.total for score in self.scores]

    @property
    def ranking(self) -> list[int]:
        return rank_sides([score.finish for score in self.scores], self.last_capturer)

    @property
    def ties(self) -> list[Tie]:
        return ties([score.finish for score in self.scores], self.last_capturer)


def score_round(
    piles: Sequence[Cards], sur_points: Sequence[int], last_capturer: int | None
) -> Result:
    clubs_to = clubs_winner([len(pile & CLUBS) for pile in piles])
    scores = tuple(
        SideScore(pile, surs, side == clubs_to)
        for side, (pile, surs) in enumerate(zip(piles, sur_points, strict=True))
    )
    return Result(scores, clubs_to, last_capturer)


def score_so_far(pile: Cards, sur_points: int) -> SideScore:
    """In mid-round, the clubs count once no other side can catch up."""
    return SideScore(pile, sur_points, len(pile & CLUBS) >= CLUBS_MAJORITY)
