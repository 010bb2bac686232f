"""Exact play in a two-player last deal, where the unseen cards are the other hand."""

from typing import NamedTuple

from game.bots.kinds import likeness
from game.bots.sight import unseen_cards
from game.rules.board import Board, View
from game.rules.cards import CLUBS, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.refusals import IllegalMove, NotInHand
from game.rules.ruleset import RulesError
from game.rules.scoring import MOST_CLUBS, TEN_OF_DIAMONDS, card_points, clubs_winner
from game.rules.surs import sur_earned

_BEYOND_ANY_MARGIN = 1 << 30
# Who captured last, as the player to move sees it.
_MOVER, _OTHER, _NEITHER = 1, -1, 0


class _Scale(NamedTuple):
    """What a lead of one counts for, in each thing that sides are ranked by."""

    point: int
    card: int = 0
    sur_point: int = 0
    last_capture: int = 0


_MARGIN = _Scale(point=1)
_WITH_TIE_BREAKS = _Scale(point=1 << 18, card=1 << 11, sur_point=2, last_capture=1)


def is_solvable(view: View) -> bool:
    """Whether the seat is to move in a two-player last deal."""
    board = view.board
    if board.rules.players != 2 or board.is_over:
        return False
    return board.is_last_deal and board.mover == view.seat


def margins(view: View) -> dict[Move, int]:
    """The seat's final total less the opponent's after each legal move, if both play their best."""
    return _Solver(view, _MARGIN).leads(view)


def merits(view: View) -> dict[Move, float]:
    """The margins, but a level one is a fraction above 0 if it wins the tie-break, or below."""
    return _LastDeal(view).merits(view)


def best_line(view: View, move: Move) -> list[Move]:
    """The best moves of both players after `move`, to the end of the round."""
    return _LastDeal(view).line(view, move)


def best_lines(view: View) -> dict[Move, list[Move]]:
    deal = _LastDeal(view)
    return {move: deal.line(view, move) for move in view.legal_moves()}


def view_after(view: View, move: Move) -> View:
    """The opponent's view once `move` is made."""
    if move.card not in view.hand:
        raise IllegalMove(NotInHand(move.card), view.board.turn)
    return View(view.board.play(move), 1 - view.seat, unseen_cards(view))


class _LastDeal:
    """Breaking ties makes a search slower, so that is done only where the totals end level."""

    def __init__(self, view: View) -> None:
        self._margins, self._ties = _Solver(view, _MARGIN), _Solver(view, _WITH_TIE_BREAKS)

    def merits(self, view: View) -> dict[Move, float]:
        margins = self._margins.leads(view)
        leads = self._ties.leads(view) if 0 in margins.values() else margins
        return {move: margins[move] or leads[move] / _WITH_TIE_BREAKS.point for move in margins}

    def line(self, view: View, move: Move) -> list[Move]:
        line = []
        while not (view := view_after(view, move)).board.is_over:
            outcomes = self.merits(view)
            move = max(outcomes, key=outcomes.__getitem__)
            line.append(move)
        return line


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


class _Solver:
    """Alpha-beta over masks. A value is what the mover has still to gain on the other player."""

    def __init__(self, view: View, scale: _Scale) -> None:
        if not is_solvable(view):
            raise RulesError("only the mover in a two-player last deal can see every card")
        self._board, self._scale = view.board, scale
        self._owners = dict.fromkeys(view.hand, view.seat)
        self._owners |= dict.fromkeys(unseen_cards(view), 1 - view.seat)
        self._effects: dict[tuple[int, int], list[_Effect]] = {}
        self._bounds: dict[_State, tuple[int, int]] = {}

    def leads(self, view: View) -> dict[Move, int]:
        board, seat = view.board, view.seat
        clubs = [len(pile & CLUBS) for pile in board.piles]
        capturer = {seat: _MOVER, 1 - seat: _OTHER, None: _NEITHER}[board.last_capturer]
        hands = view.hand.mask, unseen_cards(view).mask
        state = _State(*hands, board.table.mask, clubs[seat], clubs[1 - seat], capturer)
        lead = self._banked(board, seat) - self._banked(board, 1 - seat)
        by_likeness: dict[tuple[int, ...], int] = {}
        outcomes = {}
        for move in view.legal_moves():
            if (key := likeness(move)) not in by_likeness:
                effect = self._effect(move, board.table)
                by_likeness[key] = self._after(
                    state, effect, -_BEYOND_ANY_MARGIN, _BEYOND_ANY_MARGIN
                )
            outcomes[move] = lead + by_likeness[key]
        return outcomes

    def _after(self, state: _State, effect: _Effect, alpha: int, beta: int) -> int:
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
        if (hand, table) not in self._effects:
            lying = Cards(table)
            moves = _without_poorer_suits(legal_moves(Cards(hand), lying))
            effects = [self._effect(move, lying) for move in moves]
            self._effects[hand, table] = sorted(effects, reverse=True)
        return self._effects[hand, table]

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

    def _banked(self, board: Board, side: int) -> int:
        # Cancelling moves the lead by the sur's full points, so the search need not follow it.
        return self._worth(board.piles[side], board.sur_points[side])

    def _at_the_count(self, state: _State) -> int:
        """The sweep and the clubs bonus."""
        swept = Cards(state.table)
        clubs = [state.clubs, state.other_clubs]
        if state.capturer != _NEITHER:
            clubs[state.capturer == _OTHER] += len(swept & CLUBS)
        bonus = {0: MOST_CLUBS, 1: -MOST_CLUBS, None: 0}[clubs_winner(clubs)]
        last_capture = self._worth(swept) + self._scale.last_capture
        return state.capturer * last_capture + bonus * self._scale.point


def _without_poorer_suits(moves: list[Move]) -> list[Move]:
    """Of captures with the same ranks, taking a club can never be worse than leaving it."""
    if len(moves) == len({move.card.bit for move in moves}):
        return moves
    richest: dict[tuple[Card, bool, tuple[int, ...]], Move] = {}
    for move in sorted(moves, key=lambda move: len(move.taken & CLUBS)):
        ranks = tuple(card.rank for card in move.taken)
        richest[move.card, TEN_OF_DIAMONDS in move.taken, ranks] = move
    return list(richest.values())
