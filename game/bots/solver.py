"""Exact play in a two-player last deal, where the unseen cards are the other hand."""

from collections import defaultdict
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from game.bots.kinds import KIND_OF, stand_ins
from game.bots.sight import unseen_cards
from game.rules.cards import CLUBS, DECK, Card, Cards, Suit
from game.rules.moves import Move, captures
from game.rules.refusals import IllegalMove, NotInHand
from game.rules.ruleset import RulesError
from game.rules.scoring import MOST_CLUBS, TEN_OF_DIAMONDS, card_points, clubs_winner
from game.rules.surs import sur_earned
from game.rules.view import View

#: How many moves the bots and the analysis may try in one position. Counting moves rather than
#: time gives the same answer on every machine.
BUDGET = 60_000

_BEYOND_ANY_MARGIN = 1 << 30
# Who captured last, as the player to move sees it.
_MOVER, _OTHER, _NEITHER = 1, -1, 0
_FROM_DIAMONDS, _FROM_HEARTS, _SPADES = (
    Cards.of(card for card in DECK if card.suit >= first).mask for first in list(Suit)[1:]
)


class _Scale(NamedTuple):
    """What a lead of one counts for, in each thing that sides are ranked by."""

    point: int
    card: int = 0
    sur_point: int = 0
    last_capture: int = 0


_MARGIN = _Scale(point=1)
_WITH_TIE_BREAKS = _Scale(point=1 << 18, card=1 << 11, sur_point=2, last_capture=1)


def sees_every_card(view: View) -> bool:
    """Whether the seat is to move in a two-player last deal."""
    board = view.board
    if board.rules.players != 2 or board.is_over:
        return False
    return board.is_last_deal and board.mover == view.seat


def margins(view: View) -> dict[Move, int]:
    """The seat's final total less the opponent's after each legal move, if both play their best."""
    return LastDeal(view, budget=inf).margins(view)


def best_line(view: View, move: Move) -> list[Move]:
    """The best moves of both players after `move`, to the end of the round."""
    return LastDeal(view, budget=inf).line(view, move)


def view_after(view: View, move: Move) -> View:
    """The opponent's view once `move` is made."""
    if move.card not in view.hand:
        raise IllegalMove(NotInHand(move.card), view.board.turn)
    return View(view.board.play(move), 1 - view.seat, unseen_cards(view))


class OverBudget(Exception):
    """The deal can go in too many ways to be solved with the work that was allowed."""


class LastDeal:
    """Solves a position and those that follow it, within one budget for them all.

    Each method raises `OverBudget` once that is spent, which bounds memory as well as time.
    """

    def __init__(self, view: View, budget: float | None = None) -> None:
        if not sees_every_card(view):
            raise RulesError("only the mover in a two-player last deal can see every card")
        shared = _Budget(BUDGET if budget is None else budget)
        self._margins = _Solver(view, _MARGIN, shared)
        # Breaking ties makes a search slower, so that is done only where the totals end level.
        self._ties = _Solver(view, _WITH_TIE_BREAKS, shared)

    def margins(self, view: View) -> dict[Move, int]:
        alike = stand_ins(view.legal_moves())
        leads = {move: self._margins.lead(view, move) for move in dict.fromkeys(alike.values())}
        return {move: leads[stand_in] for move, stand_in in alike.items()}

    def merits(self, view: View) -> dict[Move, float]:
        """The margins, but a level one is a fraction above 0 if it wins the tie-break, or below."""
        alike = stand_ins(view.legal_moves())
        return {
            move: margin or self._ties.lead(view, alike[move]) / _WITH_TIE_BREAKS.point
            for move, margin in self.margins(view).items()
        }

    def line(self, view: View, move: Move) -> list[Move]:
        after, line = view_after(view, move), []
        solver, lead = self._margins, self._margins.lead(view, move)
        if lead == 0:
            solver, lead = self._ties, self._ties.lead(view, move)
        while not after.board.is_over:
            lead = -lead
            line.append(solver.move_that_keeps(lead, after))
            after = view_after(after, line[-1])
        return line


@dataclass(slots=True)
class _Budget:
    left: float

    def spend(self) -> None:
        self.left -= 1
        if self.left < 0:
            raise OverBudget


class _Effect(NamedTuple):
    points: int
    clubs: int
    captures: bool
    card: int
    table: int


class _State(NamedTuple):
    hand: int
    other_hand: int
    table: int
    clubs: int
    other_clubs: int
    capturer: int

    @staticmethod
    def of(view: View) -> "_State":
        board, seat = view.board, view.seat
        clubs = [len(pile & CLUBS) for pile in board.piles]
        capturer = {seat: _MOVER, 1 - seat: _OTHER, None: _NEITHER}[board.last_capturer]
        hands = view.hand.mask, unseen_cards(view).mask
        return _State(*hands, board.table.mask, clubs[seat], clubs[1 - seat], capturer)


class _Solver:
    """Alpha-beta over masks. A value is what the mover has still to gain on the other player."""

    def __init__(self, view: View, scale: _Scale, budget: _Budget) -> None:
        self._board, self._scale, self._budget = view.board, scale, budget
        self._owners = dict.fromkeys(view.hand, view.seat)
        self._owners |= dict.fromkeys(unseen_cards(view), 1 - view.seat)
        self._effects: dict[int, dict[int, tuple[_Effect, ...]]] = defaultdict(dict)
        self._bounds: dict[_State, tuple[int, int]] = {}

    def lead(self, view: View, move: Move) -> int:
        """The mover's lead at the end, after this move and the best play of both."""
        effect, far = self._effect(move, view.board.table), _BEYOND_ANY_MARGIN
        return self._lead_so_far(view) + self._after(_State.of(view), effect, -far, far)

    def move_that_keeps(self, lead: int, view: View) -> Move:
        """The first move that ends with this lead, which is the most that the mover can have."""
        state, due = _State.of(view), lead - self._lead_so_far(view)
        return next(
            move
            for move in dict.fromkeys(stand_ins(view.legal_moves()).values())
            if self._after(state, self._effect(move, view.board.table), due - 1, due) >= due
        )

    def _after(self, state: _State, effect: _Effect, alpha: int, beta: int) -> int:
        self._budget.spend()
        hand, other_hand, _, clubs, other_clubs, capturer = state
        points, clubs_won, captures, card, table = effect
        capturer = _OTHER if captures else -capturer
        reply = _State(other_hand, hand ^ card, table, other_clubs, clubs + clubs_won, capturer)
        if not other_hand:
            return points - self._at_the_count(reply)
        return points - self._value(reply, points - beta, points - alpha)

    def _value(self, state: _State, alpha: int, beta: int) -> int:
        lowest, highest = self._bounds.get(state, (-_BEYOND_ANY_MARGIN, _BEYOND_ANY_MARGIN))
        if lowest >= beta or lowest == highest:
            return lowest
        if highest <= alpha:
            return highest
        best = -_BEYOND_ANY_MARGIN
        for effect in self._choices(state.hand, state.table):
            best = max(best, self._after(state, effect, max(alpha, best), beta))
            if best >= beta:
                break
        self._bounds[state] = (best if best > alpha else lowest, best if best < beta else highest)
        return best

    def _choices(self, hand: int, table: int) -> list[_Effect]:
        """The moves worth trying, richest first."""
        unlike = {KIND_OF[card]: card for card in Cards(hand)}.values()
        return sorted((each for card in unlike for each in self._ways(card, table)), reverse=True)

    def _ways(self, card: Card, table: int) -> tuple[_Effect, ...]:
        kept = self._effects[card.bit]
        if table not in kept:
            lying = Cards(table)
            kept[table] = tuple(self._effect(move, lying) for move in _richest_moves(card, table))
        return kept[table]

    def _effect(self, move: Move, table: Cards) -> _Effect:
        card, taken = move
        if not taken:
            return _Effect(0, 0, False, card.bit, table.mask | card.bit)
        won = move.cards
        surs = 0
        if taken == table:
            score = self._board.scores_before[self._owners[card]]
            surs = sur_earned(move, table, self._board.rules, last_deal=True, score_before=score)
        points = self._worth(won, surs)
        return _Effect(points, len(won & CLUBS), True, card.bit, table.mask ^ taken.mask)

    def _worth(self, cards: Cards, surs: int = 0) -> int:
        point, card, sur_point, _ = self._scale
        return (card_points(cards) + surs) * point + len(cards) * card + surs * sur_point

    def _lead_so_far(self, view: View) -> int:
        # Cancelling moves the lead by the sur's full points, so the search need not follow it.
        banked = list(map(self._worth, view.board.piles, view.board.sur_points))
        return banked[view.seat] - banked[1 - view.seat]

    def _at_the_count(self, state: _State) -> int:
        """The sweep and the clubs bonus."""
        swept = Cards(state.table)
        clubs = [state.clubs, state.other_clubs]
        if state.capturer != _NEITHER:
            clubs[state.capturer == _OTHER] += len(swept & CLUBS)
        bonus = {0: MOST_CLUBS, 1: -MOST_CLUBS, None: 0}[clubs_winner(clubs)]
        last_capture = self._worth(swept) + self._scale.last_capture
        return state.capturer * last_capture + bonus * self._scale.point


def _richest_moves(card: Card, table: int) -> list[Move]:
    """The card's moves, with one capture for each choice of ranks.

    Taking a club is never worse than leaving it, and clubs are the first suit. So a capture is
    passed over if it leaves an earlier suit of a rank that it takes, but for the ten of diamonds.
    """
    moves = []
    for taken in captures(card, Cards(table)):
        left = table ^ taken.mask
        later = left << 1 & _FROM_DIAMONDS | left << 2 & _FROM_HEARTS | left << 3 & _SPADES
        if not taken.mask & later & ~TEN_OF_DIAMONDS.bit:
            moves.append(Move(card, taken))
    return moves or [Move(card)]
