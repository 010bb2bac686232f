"""The consequences of one move that follow from the rules alone."""

from functools import cached_property

from game.bots.clubs_race import possible_winners
from game.bots.parts import Part
from game.bots.sight import club_counts, unseen_cards
from game.rules.board import Board
from game.rules.cards import CLUBS, NO_CARDS, Cards
from game.rules.moves import Move, legal_moves
from game.rules.refusals import IllegalMove, NotInHand
from game.rules.scoring import POINT_CARDS, TEN_OF_DIAMONDS, TWO_OF_CLUBS, card_points
from game.rules.view import View

BIG_PRIZES = Cards.of([TEN_OF_DIAMONDS, TWO_OF_CLUBS])


def counted(cards: Cards, part: Part | None) -> Cards:
    """Those of the cards that count towards the clubs, or else towards the card points."""
    return cards & (CLUBS if part is Part.CLUBS else POINT_CARDS)


def worth(cards: Cards, part: Part | None) -> int:
    """How many clubs, or else how many card points."""
    return len(cards & CLUBS) if part is Part.CLUBS else card_points(cards)


def sur_makers(board: Board, cards: Cards) -> Cards:
    """Those of the cards with which the player to move would make a sur."""
    one_of_each_rank = {card.rank: card for card in cards}.values()
    moves = legal_moves(one_of_each_rank, board.table)
    ranks = {move.card.rank for move in moves if move.taken == board.table and board.sur_for(move)}
    return Cards.of(card for card in cards if card.rank in ranks) if ranks else NO_CARDS


def is_race_open(view: View) -> bool:
    """Whether the seat's side may yet win the clubs bonus, and may yet lose it."""
    return {0} < possible_winners(club_counts(view.board, view.seat))


class Aftermath:
    def __init__(self, view: View, move: Move) -> None:
        if move.card not in view.hand:
            raise IllegalMove(NotInHand(move.card), view.board.turn)
        self.view, self.move = view, move
        self.board = view.board.play(move)
        self.sur = self.board.history[-1].sur
        self.won = move.cards if move.taken else NO_CARDS
        self.hand = view.hand - move.cards
        self.unseen = unseen_cards(view)

    @property
    def club_counts(self) -> tuple[int, ...]:
        """The mover's side first. What the round's last move sweeps up is left out."""
        own, *others = club_counts(self.view.board, self.view.seat)
        return own + len(self.won & CLUBS), *others

    @property
    def helps_in_race(self) -> bool:
        """Whether it wins clubs that count. More of them can also end a hope of the fewest."""
        may_win = 0 in possible_winners(self.club_counts)
        return bool(self.won & CLUBS) and may_win and is_race_open(self.view)

    @property
    def wins_race(self) -> bool:
        return possible_winners(self.club_counts) == {0}

    @cached_property
    def sur_makers(self) -> Cards:
        return sur_makers(self.board, self.unseen)

    @cached_property
    def their_captures(self) -> list[Move]:
        """Every capture that an unseen card could make next."""
        return [move for move in legal_moves(self.unseen, self.board.table) if move.taken]

    def takers_of(self, prey: Cards) -> Cards:
        """The unseen cards that could take any of the prey."""
        return Cards.of(move.card for move in self.their_captures if move.taken & prey)

    @cached_property
    def own_captures(self) -> list[Move]:
        """What the rest of the hand could take, if the table stayed as it is."""
        return [move for move in legal_moves(self.hand, self.board.table) if move.taken]
