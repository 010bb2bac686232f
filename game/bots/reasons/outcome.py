"""The plain consequences of one move, from which reasons are drawn."""

from functools import cached_property

from game.bots import solver
from game.bots.clubs_race import possible_winners
from game.bots.reasons.values import LeavesSur
from game.bots.sight import club_counts, unseen_cards
from game.rules.board import Board, View
from game.rules.cards import ACES, CLUBS, JACK, NO_CARDS, Card, Cards
from game.rules.moves import Move, legal_moves
from game.rules.refusals import IllegalMove, NotInHand
from game.rules.scoring import POINT_CARDS, TEN_OF_DIAMONDS, TWO_OF_CLUBS

BIG_PRIZES = Cards.of([TEN_OF_DIAMONDS, TWO_OF_CLUBS])


class Outcome:
    def __init__(self, view: View, move: Move) -> None:
        if move.card not in view.hand:
            raise IllegalMove(NotInHand(move.card), view.board.turn)
        self.view, self.move = view, move
        self.board = view.board.play(move)
        self.sur = self.board.history[-1].sur
        won = move.cards if move.taken else NO_CARDS
        self._race_is_open = len(possible_winners(club_counts(view.board, view.seat))) > 1
        self.point_cards = won & POINT_CARDS
        self.useful_clubs = won & CLUBS if self._race_is_open else NO_CARDS
        self.of_value = POINT_CARDS | CLUBS if self._race_is_open else POINT_CARDS

    @property
    def clinching_clubs(self) -> int | None:
        """The side's count of clubs, if the clubs that this move takes make the bonus certain."""
        counts = club_counts(self.board, self.view.seat)
        return counts[0] if self.useful_clubs and possible_winners(counts) == {0} else None

    @property
    def lays_down_value(self) -> bool:
        valuable = ACES | CLUBS if self._race_is_open else ACES
        return not self.move.taken and self.move.card in valuable

    @cached_property
    def sur_left(self) -> LeavesSur | None:
        board = self.board
        surs = [reply for reply in self.replies if board.sur_for(reply)]
        if not surs:
            return None
        unseen = Cards.of(reply.card for reply in surs)
        return LeavesSur(board.table, surs[0].card.rank, unseen, board.sur_for(surs[0]))

    @property
    def sur_risk(self) -> int:
        """The points of the sur left, times the unseen cards that make it."""
        return self.sur_left.points * len(self.sur_left.unseen) if self.sur_left else 0

    def takers_of(self, prize: Cards) -> Cards:
        return Cards.of(reply.card for reply in self.replies if reply.taken & prize)

    @cached_property
    def replies(self) -> list[Move]:
        """Every capture that an unseen card could make next."""
        moves = legal_moves(unseen_cards(self.view), self.board.table)
        return [move for move in moves if move.taken]

    @cached_property
    def capturers(self) -> int:
        return len(self.takers_of(self.board.table))

    @cached_property
    def value_takers(self) -> int:
        return len(self.takers_of(self.of_value))

    @property
    def value_in_reach(self) -> Cards:
        return Cards.of(card for reply in self.replies for card in reply.taken) & self.of_value

    @cached_property
    def follow_up(self) -> Card | None:
        """The card in hand, jacks aside, that wins most by taking the card just laid down."""
        laid = self.move.card
        moves = legal_moves(self.view.hand - Cards.of([laid]), self.board.table)
        plans = [move for move in moves if laid in move.taken and move.card.rank != JACK]
        best = max(plans, key=lambda move: len(move.cards & self.of_value), default=None)
        return best.card if best else None

    @cached_property
    def line(self) -> tuple[Move, ...]:
        """Best play to the end; only for a two-player last deal."""
        return tuple(solver.best_line(self.view, self.move))

    @cached_property
    def ending(self) -> Board:
        board = self.board
        for move in self.line:
            board = board.play(move)
        return board

    @property
    def captures_last(self) -> bool:
        return self.ending.last_capturer == self.view.seat
