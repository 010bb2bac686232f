"""A round's clear mistakes, handed to the puzzles once the round has been analysed."""

from contextlib import suppress

from game.bots import solver
from game.bots.analysis import Label
from game.review.results import RoundResults
from game.serving.errors import TryLater
from game.serving.locks import writing_for
from game.table.seats import Seat
from tutorial.insights.own_play import own_rounds
from tutorial.puzzles.models import OwnPosition


def keep_mistakes(seat: Seat, results: RoundResults) -> None:
    if not own_rounds(seat.learner).filter(pk=seat.part.pk).exists():
        return
    mistakes = [
        (seat.state_at(move.turn).view(seat.number), move.played, move.theme)
        for move in results.moves
        if move.turn in seat.chosen_turns and move.label is Label.MISTAKE and move.theme
    ]
    # A learner who has been deleted meanwhile needs no puzzle.
    with suppress(TryLater), writing_for(seat.learner):
        for view, played, theme in mistakes:
            OwnPosition.objects.keep(seat.learner, view, played, theme)
            if solver.sees_every_card(view):
                # This puzzle is played to the end, through any mistakes that followed.
                break
