"""What everyone at the table can see."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from game.rules.cards import NO_CARDS, Card, Cards
from game.rules.moves import Move, refusal
from game.rules.refusals import IllegalMove, NotInHand, RoundOver
from game.rules.ruleset import HAND_SIZE, MOVES_IN_A_ROUND, OPENING_SIZE, Rules, RulesError
from game.rules.scoring import Result, score_round
from game.rules.surs import Denial, add_sur, denial, sur_earned


class Turn(NamedTuple):
    """A move that was made, the table it was made on, and the sur points it earned."""

    seat: int
    move: Move
    table: Cards
    sur: int


class Board(NamedTuple):
    """`history` leads here from the table `opening`: the round's first, or a remembered one."""

    rules: Rules
    scores_before: tuple[int, ...]
    opening: tuple[Card, ...]
    table: Cards
    seen: Cards
    piles: tuple[Cards, ...]
    sur_points: tuple[int, ...]
    last_capturer: int | None = None
    history: tuple[Turn, ...] = ()
    swept: Cards = NO_CARDS
    #: The board on which the first move of `history` was made.
    origin: Board | None = None

    @staticmethod
    def start(
        opening: Sequence[Card], rules: Rules, scores_before: Sequence[int] | None = None
    ) -> Board:
        table = Cards.of(opening)
        if len(table) != OPENING_SIZE or len(opening) != OPENING_SIZE:
            raise RulesError(f"the opening table has {OPENING_SIZE} cards, not {len(opening)}")
        zeros = (0,) * rules.sides
        scores = zeros if scores_before is None else tuple(scores_before)
        if len(scores) != rules.sides:
            raise RulesError(f"scores_before needs one score for each of {rules.sides} sides")
        return Board(rules, scores, tuple(opening), table, table, (NO_CARDS,) * rules.sides, zeros)

    @property
    def turn(self) -> int:
        """How many moves have been made. Each shows one more card."""
        return self.seen.mask.bit_count() - OPENING_SIZE

    @property
    def mover(self) -> int:
        return self.turn % self.rules.players

    @property
    def is_over(self) -> bool:
        return self.turn == MOVES_IN_A_ROUND

    @property
    def deal(self) -> int:
        """The deal being played, counting from 1."""
        return min(self.turn, MOVES_IN_A_ROUND - 1) // self.rules.moves_in_a_deal + 1

    @property
    def stock_size(self) -> int:
        return MOVES_IN_A_ROUND - self.deal * self.rules.moves_in_a_deal

    @property
    def is_last_deal(self) -> bool:
        return self.stock_size == 0

    def hand_size(self, seat: int) -> int:
        made = self.turn - (self.deal - 1) * self.rules.moves_in_a_deal
        return HAND_SIZE - len(range(seat, made, self.rules.players))

    def sur_for(self, move: Move) -> int:
        """The sur points that the mover would earn by a legal move."""
        return sur_earned(
            move,
            self.table,
            self.rules,
            last_deal=self.is_last_deal,
            score_before=self.scores_before[self.rules.side_of(self.mover)],
        )

    def denial_for(self, move: Move) -> Denial | None:
        return denial(
            move,
            self.table,
            self.rules,
            last_deal=self.is_last_deal,
            score_before=self.scores_before[self.rules.side_of(self.mover)],
        )

    def cancelled_by(self, move: Move) -> int:
        """How many of the other sides' sur points a legal move would wipe out."""
        side, earned = self.rules.side_of(self.mover), self.sur_for(move)
        kept = add_sur(self.sur_points, side, earned, self.rules)[side] - self.sur_points[side]
        return earned - kept

    def play(self, move: Move) -> Board:
        """The board after a move, checked as far as an onlooker can check it."""
        rules, scores, opening, table, seen, piles, surs, capturer, history, swept, origin = self
        card, taken = move
        turn = self.turn
        if turn == MOVES_IN_A_ROUND:
            raise IllegalMove(RoundOver(), turn)
        if seen.mask & card.bit:
            raise IllegalMove(NotInHand(card), turn)
        if reason := refusal(move, table):
            raise IllegalMove(reason, turn)

        seat = turn % rules.players
        sur = self.sur_for(move) if taken.mask == table.mask else 0
        history += (Turn(seat, move, table, sur),)
        if taken.mask:
            capturer = rules.side_of(seat)
            piles = _with_more(piles, capturer, taken.mask | card.bit)
            table = Cards(table.mask ^ taken.mask)
            if sur:
                surs = add_sur(surs, capturer, sur, rules)
        else:
            table = Cards(table.mask | card.bit)
        if turn + 1 == MOVES_IN_A_ROUND and capturer is not None:
            piles = _with_more(piles, capturer, table.mask)
            swept, table = table, NO_CARDS
        seen = Cards(seen.mask | card.bit)
        return Board(
            rules,
            scores,
            opening,
            table,
            seen,
            piles,
            surs,
            capturer,
            history,
            swept,
            origin or self,
        )

    def boards_before(self) -> list[Board]:
        """The board as it stood before each move of its history."""
        boards = [self.origin] if self.origin else []
        for turn in self.history[:-1]:
            boards.append(boards[-1].play(turn.move))
        return boards

    def result(self) -> Result:
        if not self.is_over:
            raise RulesError(f"the round is unfinished: {self.turn} of {MOVES_IN_A_ROUND} moves")
        return score_round(self.piles, self.sur_points, self.last_capturer)


def _with_more(piles: tuple[Cards, ...], side: int, won: int) -> tuple[Cards, ...]:
    grown = list(piles)
    grown[side] = Cards(piles[side].mask | won)
    return tuple(grown)
