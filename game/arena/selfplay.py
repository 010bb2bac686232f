"""Many rounds played side by side by the value network alone, with no search."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.bots.search.arrays import Floats, Ints, best_of_each
from game.bots.search.features import by_kind
from game.bots.search.network import Model
from game.bots.search.positions import NOBODY, Positions, Stage
from game.bots.search.reading import Choice, even_odds
from game.bots.search.valuing import estimate
from game.rules.cards import ALL_CARDS, DECK
from game.rules.ruleset import HAND_SIZE, OPENING_SIZE, Rules


class Options(NamedTuple):
    """Every move on offer at one turn, across all the rounds."""

    before: Positions
    rows: Ints
    cards: Ints
    taken: Ints
    after: Positions
    odds: Floats  # Before the move, one column a round.

    def values(self, model: Model) -> Floats:
        odds = self.odds.take(self.rows, axis=-1)
        return estimate(model, self.after, odds, self.before.stage.mover)


class Step(NamedTuple):
    before: Positions
    cards: Ints
    after: Positions
    odds: Floats


# Scores each option; the highest in each round is played.
Taste = Callable[[Options], Floats]


def shuffled_decks(rng: np.random.Generator, rounds: int) -> Ints:
    """One column a deck."""
    return rng.permuted(np.array([[card.bit] * rounds for card in DECK], np.int64), axis=0)


def play_rounds(
    model: Model, decks: Ints, rules: Rules, scores_before: Sequence[int], taste: Taste
) -> Iterator[Step]:
    positions = _openings(decks, Stage(rules, tuple(scores_before), deal=0, made=0))
    odds = even_odds(positions)
    deals = decks[OPENING_SIZE:].reshape(rules.deals, rules.players, HAND_SIZE, -1)
    for hands in deals.sum(axis=2):
        positions = positions.dealt(hands)
        while not positions.stage.ends_deal:
            rows, cards, taken = positions.moves()
            after = positions.after(rows, cards, taken)
            chosen = best_of_each(rows, taste(Options(positions, rows, cards, taken, after, odds)))
            kinds = by_kind(cards[chosen]).argmax(axis=0)
            choice = Choice.of(model, positions, odds, positions.unplayed)
            odds = choice.odds_after(odds, rows[chosen], kinds)
            step = Step(positions, cards[chosen], after.pick(chosen), odds)
            yield step
            positions = step.after


def _openings(decks: Ints, stage: Stage) -> Positions:
    table = decks[:OPENING_SIZE].sum(axis=0)
    zeros = np.zeros((stage.rules.sides, len(table)), np.float32)
    return Positions(
        stage,
        table,
        unplayed=ALL_CARDS.mask ^ table,
        capturer=np.full_like(table, NOBODY),
        hands=np.zeros((stage.rules.players, len(table)), np.int64),
        clubs=zeros.astype(np.int64),
        points=zeros,
        surs=zeros,
    )
