"""Many rounds played side by side by the value network alone, with no search."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.bots.search.arrays import Floats, Ints, best_of_each
from game.bots.search.network import Model
from game.bots.search.positions import NOBODY, PositionBatch, Stage
from game.bots.search.reading import ExpectedChoice, even_odds
from game.bots.search.valuing import estimate
from game.rules.cards import ALL_CARDS, DECK
from game.rules.ruleset import HAND_SIZE, OPENING_SIZE, Rules


class OfferedMoves(NamedTuple):
    """Every move on offer at one turn, across all the rounds."""

    before: PositionBatch
    rows: Ints
    cards: Ints
    taken: Ints
    after: PositionBatch
    odds: Floats  # Before the move, one column a round.

    def values(self, model: Model) -> Floats:
        odds = self.odds.take(self.rows, axis=-1)
        return estimate(model, self.after, odds, self.before.stage.mover)


class PlayedTurn(NamedTuple):
    before: PositionBatch
    cards: Ints
    after: PositionBatch
    odds: Floats
    kept_by_liking: Floats


# Scores each option; the highest in each round is played.
MoveRater = Callable[[OfferedMoves], Floats]


def shuffled_decks(rng: np.random.Generator, rounds: int) -> Ints:
    """One column a deck."""
    return rng.permuted(np.array([[card.bit] * rounds for card in DECK], np.int64), axis=0)


def play_rounds(
    model: Model, decks: Ints, rules: Rules, scores_before: Sequence[int], rate: MoveRater
) -> Iterator[PlayedTurn]:
    positions = _openings(decks, Stage(rules, tuple(scores_before), deal=0, made=0))
    odds = even_odds(positions)
    deals = decks[OPENING_SIZE:].reshape(rules.deals, rules.players, HAND_SIZE, -1)
    for hands in deals.sum(axis=2):
        positions = positions.dealt(hands)
        while not positions.stage.ends_deal:
            rows, cards, taken = positions.moves()
            after = positions.after(rows, cards, taken)
            chosen = best_of_each(
                rows, rate(OfferedMoves(positions, rows, cards, taken, after, odds))
            )
            rows, cards, after = rows[chosen], cards[chosen], after.pick(chosen)
            choice = ExpectedChoice.of(model, positions, odds, positions.unplayed)
            kept = choice.kept_by_liking(odds, rows, cards)
            odds = choice.odds_after(model, odds, rows, cards, after)
            yield PlayedTurn(positions, cards, after, odds, kept)
            positions = after


def _openings(decks: Ints, stage: Stage) -> PositionBatch:
    table = decks[:OPENING_SIZE].sum(axis=0)
    zeros = np.zeros((stage.rules.sides, len(table)), np.float32)
    return PositionBatch(
        stage,
        table,
        unplayed=ALL_CARDS.mask ^ table,
        capturer=np.full_like(table, NOBODY),
        hands=np.zeros((stage.rules.players, len(table)), np.int64),
        clubs=zeros.astype(np.int64),
        pile_sizes=zeros.astype(np.int64),
        points=zeros,
        surs=zeros,
    )
