"""What a person plays without counting: the richest capture, or else the card least missed."""

from game.coach.aftermath import is_race_open
from game.rules.cards import CLUBS, JACK
from game.rules.moves import Move
from game.rules.scoring import card_points
from game.rules.view import View


def likely_move(view: View) -> Move:
    return by_appeal(view)[0]


def by_appeal(view: View) -> list[Move]:
    """The legal moves, the most tempting first."""
    board = view.board
    club = 1 if is_race_open(view) else 0

    def appeal(move: Move) -> tuple[bool, int, int, int]:
        value = card_points(move.cards) + club * len(move.cards & CLUBS)
        if not move.taken:
            return False, -value, 0, move.card.rank
        # A jack's own point is as good as won already, so it does not make a sweep tempting.
        is_jack = move.card.rank == JACK
        return True, value - is_jack + board.sur_for(move), -is_jack, len(move.taken)

    return sorted(view.legal_moves(), key=appeal, reverse=True)
