"""From what someone remembers of a position to a whole one that play could reach.

The cards that are gone are made up capture by capture, and the rules say whether the result stands.
"""

from dataclasses import dataclass
from itertools import islice, product
from random import Random
from statistics import pvariance
from typing import NamedTuple

from game.rules.cards import ALL_CARDS, CLUBS, JACKS, NO_CARDS, Cards
from game.rules.moves import captures
from game.rules.positions import (
    ImpossiblePosition,
    PositionFlaw,
    could_lie_together,
    remembered_board,
)
from game.rules.ruleset import HAND_SIZE, OPENING_SIZE, Rules
from game.rules.scoring import card_points
from game.rules.surs import SUR, add_sur
from game.rules.view import View

#: How often piles are made up in all, and among how many that fit the evenest is chosen.
TRIES, CHOICES = 360, 20
#: How many cards a made-up capture chooses among, and the most that a jack sweeps.
REACH = 7
#: How often a card is put down to the sweep of a jack that is in the pile already.
SWEPT_SHARE = 0.5


class RecalledSide(NamedTuple):
    #: Some of the cards that it has taken.
    taken: Cards = NO_CARDS
    clubs: int | None = None
    surs: int | None = None
    score_before: int | None = None


class NothingFits(Exception):
    """No position was found that has all that is remembered."""


@dataclass(frozen=True)
class Recollection:
    """The reader is to move. None stands for what is not remembered."""

    rules: Rules
    hand: Cards
    table: Cards
    #: From the reader's side on.
    sides: tuple[RecalledSide, ...]
    deal: int | None = None
    seat: int | None = None
    #: Cards that are known not to have been played yet.
    to_come: Cards = NO_CARDS
    #: An index of `sides`.
    last_capturer: int | None = None

    def completed(self) -> View:
        """Always the same position. Raises `ImpossiblePosition` or `NothingFits`."""
        if not could_lie_together(self.table):
            raise ImpossiblePosition(PositionFlaw.TABLE, cards=self.table)
        rng = Random(self.hand.mask ^ self.table.mask)
        seats = range(self.rules.players) if self.seat is None else [self.seat]
        turns = list(product([self.deal] if self.deal else self._likely_deals(), seats))
        for deal, seat in turns:
            tries = (self._try(deal, seat, rng) for _try in range(TRIES // len(turns)))
            if found := list(islice(filter(None, tries), CHOICES)):
                return min(found, key=_unevenness)
        raise NothingFits

    def _likely_deals(self) -> list[int]:
        """The middle first, and last of all the last deal, where a guess would be a known hand."""
        last = self.rules.deals
        return [*sorted(range(1, last), key=lambda deal: abs(deal - (last + 0.5) / 2)), last]

    def _try(self, deal: int, seat: int, rng: Random) -> View | None:
        played = (deal * HAND_SIZE - len(self.hand)) * self.rules.players + seat
        piles = self._piles(OPENING_SIZE + played - len(self.table), rng)
        return self._position(piles, seat, rng) if piles else None

    def _piles(self, size: int, rng: Random) -> list[Cards] | None:
        """From the reader's side on, with `size` cards in all."""
        piles = [NO_CARDS for _side in self.sides]
        free = ALL_CARDS - self.hand - self.table - self.to_come
        for side in self.sides:
            free -= side.taken
        for _capture in range(len(ALL_CARDS)):
            if (room := size - sum(map(len, piles))) <= 0:
                break
            at = max(range(len(piles)), key=lambda at: self._need(at, piles[at], rng))
            won = _made_up_capture(self.sides[at], piles[at], free, room, rng)
            piles[at], free = piles[at] | won, free - won
        is_as_recalled = all(
            side.taken <= pile and side.clubs in (None, len(pile & CLUBS))
            for side, pile in zip(self.sides, piles, strict=True)
        )
        return piles if is_as_recalled and sum(map(len, piles)) == size else None

    def _need(self, at: int, pile: Cards, rng: Random) -> tuple[bool, bool, float]:
        """What is remembered comes first, above all in a pile that no jack can fill with anything.

        After that the smaller pile tends to capture.
        """
        side = self.sides[at]
        lacks_clubs = (side.clubs or 0) > len(pile & CLUBS)
        lacks_surs = 2 * (side.surs or 0) > len(pile)
        lacks = bool(side.taken - pile) or lacks_clubs or lacks_surs
        return lacks, lacks and not side.taken & JACKS, rng.uniform(0, 5) - len(pile)

    def _position(self, piles: list[Cards], seat: int, rng: Random) -> View | None:
        rules = self.rules
        order = [rules.side_of(side - seat) for side in range(rules.sides)]
        surs = (0,) * rules.sides
        for side, at in enumerate(order):
            surs = add_sur(surs, side, SUR * (self.sides[at].surs or 0), rules)
        capturers = [at for at in order if piles[at] and self.last_capturer in (None, at)]
        try:
            board = remembered_board(
                self.table,
                [piles[at] for at in order],
                rules,
                scores_before=[self.sides[at].score_before or 0 for at in order],
                sur_points=surs,
                last_capturer=order.index(rng.choice(capturers)) if capturers else None,
            )
        except ImpossiblePosition:
            return None
        return View.of_mover(board, self.hand)


def _made_up_capture(side: RecalledSide, pile: Cards, free: Cards, room: int, rng: Random) -> Cards:
    """No cards, if the card that was drawn takes nothing that fits."""
    owed = side.taken - pile
    spare_clubs = len(CLUBS) if side.clubs is None else side.clubs - len((pile | owed) & CLUBS)
    allowed = free if spare_clubs > 0 else free - CLUBS
    wanted = owed or (free & CLUBS if side.clubs and spare_clubs > 0 else allowed)
    if not wanted:
        return NO_CARDS
    card = rng.choice(list(wanted))
    alone = Cards.of([card])
    if any(captures(jack, alone) for jack in pile & JACKS) and rng.random() < SWEPT_SHARE:
        return alone
    reach = rng.randint(0, REACH) if card in JACKS else REACH
    near = [*rng.sample(list(allowed), min(reach, len(allowed))), *islice(owed, REACH)]
    wins = [
        won
        for taken in captures(card, Cards.of(near) - alone)
        if len(won := taken | alone) <= room
        if len((won - owed) & CLUBS) <= spare_clubs
    ]
    rng.shuffle(wins)
    return min(wins, key=lambda won: len(won - owed) - 2 * len(won & owed), default=NO_CARDS)


def _unevenness(view: View) -> float:
    """A guess should favour nobody, and use up clubs and points no faster than other cards."""
    piles = view.board.piles
    share = sum(map(len, piles)) / len(ALL_CARDS)
    clubs, points = [len(pile & CLUBS) for pile in piles], [card_points(pile) for pile in piles]
    off_pace = (
        abs(sum(clubs) - share * len(CLUBS)) + abs(sum(points) - share * card_points(ALL_CARDS)) / 2
    )
    return 4 * pvariance(clubs) + pvariance(points) + off_pace
