"""A whole round, hidden cards included. Players get a `View` of it, never the round."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from game.rules.board import Board
from game.rules.cards import ALL_CARDS, DECK, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.refusals import IllegalMove, NotInHand
from game.rules.ruleset import HAND_SIZE, MOVES_IN_A_ROUND, ONLINE, OPENING_SIZE, Rules, RulesError
from game.rules.scoring import Result
from game.rules.shuffling import shuffled_deck
from game.rules.view import View


class Round(NamedTuple):
    deck: tuple[Card, ...]
    hands: tuple[Cards, ...]
    board: Board

    @staticmethod
    def deal(
        deck: Iterable[Card], rules: Rules = ONLINE, scores_before: Sequence[int] | None = None
    ) -> Round:
        cards = tuple(deck)
        if len(cards) != len(DECK) or Cards.of(cards) != ALL_CARDS:
            missing = ALL_CARDS - Cards.of(cards)
            raise RulesError(f"a deck is all 52 cards, once each; missing: {missing or 'none'}")
        board = Board.start(cards[:OPENING_SIZE], rules, scores_before)
        return Round(cards, _dealt_hands(cards, board), board)

    @staticmethod
    def shuffled(
        rng: Random, rules: Rules = ONLINE, scores_before: Sequence[int] | None = None
    ) -> Round:
        return Round.deal(shuffled_deck(rng, rules), rules, scores_before)

    @staticmethod
    def resumed(view: View, rng: Random) -> Round:
        """A round that the seat could not tell from its own. What it has not seen is shuffled.

        The view's history must reach back to the opening table.
        """
        board, per_deal = view.board, view.board.rules.moves_in_a_deal
        known: list[list[Card]] = [[] for _ in range(MOVES_IN_A_ROUND // HAND_SIZE)]
        for number, turn in enumerate(board.history):
            known[number // per_deal * board.rules.players + turn.seat].append(turn.move.card)
        known[(board.deal - 1) * board.rules.players + view.seat].extend(view.hand)
        unseen = list(ALL_CARDS - board.seen - view.hand)
        rng.shuffle(unseen)
        hands = (hand + [unseen.pop() for _ in range(HAND_SIZE - len(hand))] for hand in known)
        dealt = Round.deal(chain(board.opening, *hands), board.rules, board.scores_before)
        return dealt.play_all(turn.move for turn in board.history)

    @property
    def is_over(self) -> bool:
        return self.board.is_over

    @property
    def stock(self) -> tuple[Card, ...]:
        return self.deck[len(self.deck) - self.board.stock_size :]

    def view(self, seat: int) -> View:
        return View(self.board, seat, self.hands[seat])

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.hands[self.board.mover], self.board.table)

    def play(self, move: Move) -> Round:
        deck, hands, board = self
        seat = board.mover
        if not hands[seat].mask & move.card.bit and not board.is_over:
            raise IllegalMove(NotInHand(move.card), board.turn)
        board = board.play(move)
        left = list(hands)
        left[seat] = Cards(hands[seat].mask ^ move.card.bit)
        # The dealer plays last, so all hands are empty when the dealer's is.
        if left[-1].mask or board.is_over:
            return Round(deck, tuple(left), board)
        return Round(deck, _dealt_hands(deck, board), board)

    def play_all(self, moves: Iterable[Move]) -> Round:
        state = self
        for move in moves:
            state = state.play(move)
        return state

    def result(self) -> Result:
        return self.board.result()


def _dealt_hands(deck: Sequence[Card], board: Board) -> tuple[Cards, ...]:
    first = OPENING_SIZE + board.turn
    starts = range(first, first + board.rules.moves_in_a_deal, HAND_SIZE)
    return tuple([Cards.of(deck[start : start + HAND_SIZE]) for start in starts])
