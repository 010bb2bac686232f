"""Scoring a round from counts, as people with real cards report them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from game.rules.cards import CLUBS, DECK, Cards
from game.rules.ruleset import MOVES_IN_A_ROUND, Rules
from game.rules.scoring import BASE_POINTS, PRIZES, Item, SideScore, clubs_winner
from game.rules.surs import JACK_SUR, SUR, add_sur, is_past_limit

PRIZE_COUNTS = {
    "aces": Item.ACES,
    "jacks": Item.JACKS,
    "ten_of_diamonds": Item.TEN_OF_DIAMONDS,
    "two_of_clubs": Item.TWO_OF_CLUBS,
}
#: How many of each thing the sides share.
IN_THE_DECK = {"clubs": len(CLUBS)} | {
    name: len(PRIZES[item].cards) for name, item in PRIZE_COUNTS.items()
}
#: More surs than one side makes in nearly any round.
UNLIKELY_SURS = 6


@dataclass(frozen=True)
class Tally:
    clubs: int = 0
    aces: int = 0
    jacks: int = 0
    ten_of_diamonds: int = 0
    two_of_clubs: int = 0
    surs: int = 0
    jack_surs: int = 0

    @property
    def fewest_cards(self) -> int:
        clubs_counted_twice = self.two_of_clubs + bool(self.aces) + bool(self.jacks)
        prizes: int = sum(getattr(self, name) for name in PRIZE_COUNTS)
        named = prizes + max(0, self.clubs - clubs_counted_twice)
        # Each sur takes two cards or more, none of them a jack.
        return max(named, 2 * self.surs + self.jacks)


COUNTS = tuple(each.name for each in fields(Tally))


class Cause(Enum):
    MORE_THAN_THE_DECK = auto()
    TOO_FEW_CLUBS = auto()
    TOO_MANY_CLUBS = auto()
    NO_PLACE_FOR_A_CLUB = auto()
    JACK_SUR_WITHOUT_JACKS = auto()
    TOO_MANY_SURS = auto()
    TOO_FEW_CARDS_FOR_SURS = auto()
    SURS_NOT_CANCELLED = auto()


class Impossible(NamedTuple):
    cause: Cause
    side: int = 0
    #: The name of the count that there is too much of.
    what: str = ""


def remainder(others: Sequence[Tally]) -> dict[str, int]:
    """The last side's share. It is negative where the others claim too much."""
    return {
        name: total - sum(getattr(tally, name) for tally in others)
        for name, total in IN_THE_DECK.items()
    }


def impossibilities(tallies: Sequence[Tally], rules: Rules) -> list[Impossible]:
    if too_many := [name for name, left in remainder(tallies[:-1]).items() if left < 0]:
        return [Impossible(Cause.MORE_THAN_THE_DECK, what=name) for name in too_many]
    found = []
    for side, tally in enumerate(tallies):
        # The ace, jack and two of clubs are clubs as well.
        certain = tally.two_of_clubs + (tally.aces == 4) + (tally.jacks == 4)
        lacking = (not tally.two_of_clubs) + (not tally.aces) + (not tally.jacks)
        checks = {
            Cause.TOO_FEW_CLUBS: tally.clubs < certain,
            Cause.TOO_MANY_CLUBS: tally.clubs > len(CLUBS) - lacking,
            Cause.JACK_SUR_WITHOUT_JACKS: 2 * tally.jack_surs > tally.jacks,
        }
        found += [Impossible(cause, side) for cause, applies in checks.items() if applies]
    if not found and not _clubs_can_be_placed(tallies):
        found.append(Impossible(Cause.NO_PLACE_FOR_A_CLUB))
    surs = [tally.surs + tally.jack_surs * rules.jack_sur for tally in tallies]
    # After a sur the next player can only lay down, so at most every other move is one.
    if max(surs) > most_surs(rules) or sum(surs) > _moves_that_may_sur(rules) // 2:
        found.append(Impossible(Cause.TOO_MANY_SURS))
    elif not found and sum(tally.fewest_cards for tally in tallies) > len(DECK):
        found.append(Impossible(Cause.TOO_FEW_CARDS_FOR_SURS))
    if rules.surs_cancel and len(tallies) > 2 and sum(map(bool, surs)) > 1:
        # Among three or four sides, who cancelled whom depends on the order of the surs.
        found.append(Impossible(Cause.SURS_NOT_CANCELLED))
    return found


def most_surs(rules: Rules) -> int:
    """One side's, if every move that it made were a sur."""
    return _moves_that_may_sur(rules) // rules.sides


def _moves_that_may_sur(rules: Rules) -> int:
    return MOVES_IN_A_ROUND - (0 if rules.last_deal_sur else rules.moves_in_a_deal)


def _clubs_can_be_placed(tallies: Sequence[Tally]) -> bool:
    """Whether the ace and the jack of clubs can each lie with a side that has a club to spare."""
    sides = range(len(tallies))
    return any(
        all(
            tally.clubs >= tally.two_of_clubs + (side == ace) + (side == jack)
            for side, tally in enumerate(tallies)
        )
        for ace, jack in product(sides, sides)
        if tallies[ace].aces and tallies[jack].jacks
    )


class Oddity(Enum):
    """What can happen, but is more often a slip of the finger."""

    EVERY_CLUB = auto()
    MANY_SURS = auto()


def oddities(tally: Tally) -> list[Oddity]:
    checks = {
        Oddity.EVERY_CLUB: tally.clubs == len(CLUBS),
        Oddity.MANY_SURS: tally.surs >= UNLIKELY_SURS,
    }
    return [oddity for oddity, applies in checks.items() if applies]


def surs_in(totals: Sequence[int]) -> int | None:
    """How many surs it takes to give these totals with one deck, or None if no number will do."""
    surs, left_over = divmod(sum(totals) - BASE_POINTS, SUR)
    return None if surs < 0 or left_over else surs


class Counted(NamedTuple):
    score: SideScore
    #: Sur points claimed but not scored.
    past_limit: int
    cancelled: int


def count_round(
    tallies: Sequence[Tally], rules: Rules, scores_before: Sequence[int] | None = None
) -> list[Counted]:
    claimed = [t.surs * SUR + t.jack_surs * JACK_SUR * rules.jack_sur for t in tallies]
    before = scores_before or [0] * len(tallies)
    earned = [
        0 if is_past_limit(score, rules) else n for n, score in zip(claimed, before, strict=True)
    ]
    standing = (0,) * len(tallies)
    for side, points in enumerate(earned):
        standing = add_sur(standing, side, points, rules)
    bonus = clubs_winner([tally.clubs for tally in tallies])
    return [
        Counted(
            SideScore(_stand_in_pile(tally), standing[side], side == bonus),
            claimed[side] - earned[side],
            earned[side] - standing[side],
        )
        for side, tally in enumerate(tallies)
    ]


def _stand_in_pile(tally: Tally) -> Cards:
    return Cards.of(
        card
        for name, item in PRIZE_COUNTS.items()
        for card in list(PRIZES[item].cards)[: getattr(tally, name)]
    )
