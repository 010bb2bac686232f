"""End-of-round counts that could really occur, without waiting for play to bring a rare one.

One random round supplies the captures. Handing them out to the sides afresh is then cheap, and
keeps every pile made of real captures.
"""

from dataclasses import dataclass
from random import Random

from game.rules.cards import ALL_CARDS, JACKS, NO_CARDS, NUMBERS, OF_RANK, Cards
from game.rules.moves import ELEVEN
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.rules.surs import is_lone_jack
from tutorial.exercises.kinds.generators.tables import draw

MOST_SURS = 3


@dataclass(frozen=True)
class Split:
    """Each side's captures."""

    captures: list[list[Cards]]
    last_capturer: int

    @property
    def piles(self) -> list[Cards]:
        return [Cards(sum(capture.mask for capture in side)) for side in self.captures]

    def draw_surs(self, rng: Random, side: int) -> int:
        return min(rng.choice((0, 0, 1, 1, 2, MOST_SURS)), self.most_surs(side))

    def most_surs(self, side: int) -> int:
        return sum(not capture & JACKS for capture in self.captures[side])

    def jack_surs(self, side: int) -> int:
        return sum(len(capture) == 2 and capture <= JACKS for capture in self.captures[side])


def round_of_captures(rng: Random, *, jack_sur: bool = False) -> list[Cards]:
    """The deck as captures in the order made, the sweep joined to the last."""
    state = Round.shuffled(rng, Rules())
    while not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    captures = [turn.move.cards for turn in state.board.history if turn.move.taken]
    captures[-1] |= state.board.swept
    return _with_jack_on_jack(captures) if jack_sur else captures


def _with_jack_on_jack(captures: list[Cards]) -> list[Cards]:
    sweeps = [capture for capture in captures[:-1] if is_lone_jack(capture & JACKS)]
    if len(sweeps) < 3:
        return captures
    pair = (sweeps[0] | sweeps[1]) & JACKS
    rest = (sweeps[0] | sweeps[1] | sweeps[2]) - pair
    return [pair, rest, *(capture for capture in captures if capture not in sweeps[:3])]


def hand_out(rng: Random, captures: list[Cards], sides: int) -> Split:
    owners = rng.choices(range(sides), k=len(captures))
    shares: list[list[Cards]] = [[] for _ in range(sides)]
    for owner, capture in zip(owners, captures, strict=True):
        shares[owner].append(capture)
    return Split(shares, owners[-1])


def small_pile(rng: Random, size: int, first: Cards = NO_CARDS) -> Cards:
    """`size` captures of one card by one, which start from the cards of `first` while they last."""
    pile = NO_CARDS
    for _capture in range(size):
        (card,) = draw(rng, first - pile or ALL_CARDS - pile)
        twins = OF_RANK[ELEVEN - card.rank] if card.is_number else OF_RANK[card.rank]
        takes = (NUMBERS if card in JACKS else twins) - pile - Cards.of([card])
        pile |= Cards.of([card, *draw(rng, takes & first or takes)])
    return pile
