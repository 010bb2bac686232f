"""What a seat can work out from the cards in sight."""

from game.rules.board import Board
from game.rules.cards import ALL_CARDS, CLUBS, Cards
from game.rules.moves import legal_moves
from game.rules.ruleset import ONLINE, Rules
from game.rules.surs import sur_earned
from game.rules.view import View


def unseen_cards(view: View) -> Cards:
    """The cards in other hands or in the stock."""
    return ALL_CARDS - view.board.seen - view.hand


def sur_cards(table: Cards, unseen: Cards, rules: Rules = ONLINE) -> Cards:
    """The cards among `unseen` that would make a sur on `table` in mid-round."""
    return Cards.of(m.card for m in legal_moves(unseen, table) if sur_earned(m, table, rules))


def club_counts(board: Board, seat: int) -> tuple[int, ...]:
    """Each side's clubs, starting with the seat's own side."""
    side = board.rules.side_of(seat)
    return tuple(len(pile & CLUBS) for pile in board.piles[side:] + board.piles[:side])


def final_margin(board: Board, seat: int) -> float:
    """The total of the seat's side in a finished round, less the other sides' average."""
    totals = board.result().totals
    own = totals.pop(board.rules.side_of(seat))
    return own - sum(totals) / len(totals)
