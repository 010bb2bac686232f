"""What one seat believes about the hidden hands, and how each move changes that."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from game.bots.kinds import KIND_OF
from game.bots.search.arrays import Floats, Ints, ints
from game.bots.search.motives import KEENNESS
from game.bots.search.network import Model
from game.bots.search.options import Options
from game.bots.search.positions import PositionBatch
from game.bots.search.ranges import Ranges
from game.bots.search.reading import ExpectedChoice, even_odds
from game.rules.cards import NO_CARDS, Cards
from game.rules.view import View


class Beliefs(NamedTuple):
    seat: int
    # By seat, kind and position. The seat's own are what the opponent has read into its hand.
    odds: Floats
    ranges: Ranges | None  # Against one opponent, the closer reading that the odds are taken from.

    @staticmethod
    def of(model: Model, view: View, keenness: float = KEENNESS) -> Beliefs:
        """From the moves of this deal, taking a lone opponent to have been so keen."""
        board, seat = view.board, view.seat
        earlier = zip(board.boards_before(), board.history, strict=True)
        turns = [(past, turn.move) for past, turn in earlier if past.deal == board.deal]
        own = view.hand | Cards.of(move.card for past, move in turns if past.mover == seat)
        no_hands = [NO_CARDS] * board.rules.players
        first = PositionBatch.of(turns[0][0] if turns else board, no_hands)
        ranges = None
        if model.motives:
            ranges = Ranges.dealt(first.unplayed & ~own.mask, first.stage.hand_size(1 - seat))
        beliefs = Beliefs(seat, even_odds(first), ranges)
        for past, move in turns:
            position = PositionBatch.of(past, no_hands)
            if past.mover == seat:
                after = position.after_moves([move])
                beliefs = beliefs.after_own(
                    model, position, ints([0]), ints([move.card.bit]), after
                )
            else:
                unseen = position.unplayed & ~own.mask
                options = Options.of(position, unseen)
                played = np.flatnonzero(options.kinds == KIND_OF[move.card])
                beliefs = beliefs.after_theirs(model, options, unseen, keenness)[1].pick(played)
        return beliefs

    def pick(self, rows: Ints) -> Beliefs:
        ranges = self.ranges and self.ranges.pick(rows)
        return Beliefs(self.seat, self.odds.take(rows, axis=-1), ranges)

    def after_own(
        self, model: Model, before: PositionBatch, rows: Ints, cards: Ints, after: PositionBatch
    ) -> Beliefs:
        """Once the seat plays `cards[i]` in the position `rows[i]`, which gives `after`."""
        picked = self.pick(rows)
        # What the seat gives away matters only while the opponent has a choice left.
        if self.ranges is None or self.ranges.size < 2 or not len(rows):
            return picked
        choice = ExpectedChoice.of(model, before, self.odds, before.unplayed)
        return picked._replace(odds=choice.odds_after(model, self.odds, rows, cards, after))

    def after_theirs(
        self, model: Model, options: Options, unseen: Ints, keenness: float = KEENNESS
    ) -> tuple[Floats, Beliefs]:
        """The chance of each of another player's options, and the beliefs that it leaves."""
        before, rows, kinds, cards, _, after = options
        if self.ranges is None:
            choice = ExpectedChoice.of(model, before, self.odds, unseen)
            weights, ranges = choice.card_weights()[rows, kinds], None
            odds = choice.odds_after(model, self.odds, rows, cards, after)
        else:
            weights, ranges = self.ranges.after(model, options, self.odds, keenness)
            odds = self.odds.take(rows, axis=-1)
            odds[before.stage.mover] = ranges.odds(unseen[rows] ^ cards)
        chances = (weights / np.bincount(rows, weights)[rows]).astype(np.float32)
        return chances, Beliefs(self.seat, odds, ranges)
