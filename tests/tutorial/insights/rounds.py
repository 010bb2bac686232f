"""Finished rounds in a learner's past."""

from random import Random

from game.bots import casual
from game.bots.analysis import Label
from game.coach import Theme
from game.coach.assessing import MoveResult
from game.review import assessing
from game.review.models import KeptResults
from game.review.results import RoundResults
from game.rules import Move, Round
from game.table.storing import bot_levels, store_moves
from tests.games import start_game
from tutorial.insights.landmarks import landmarks


def finish(game, choose=casual.choose, seed=0):
    """Deals the round afresh from the seed, and plays every seat alike."""
    rng = Random(seed)
    state = Round.shuffled(rng, game.match.rules)
    game.deck = " ".join(map(str, state.deck))
    game.save()
    game.moves.all().delete()
    while not state.is_over:
        state = state.play(choose(state.view(state.board.mover), rng))
    store_moves(game, state, since=0, bots=bot_levels(game, game.match.players.all()))
    return game.participations.get()


def finished_round(client, choose=casual.choose, **choices):
    return finish(start_game(client, level="beginner", **choices), choose)


def note_losses(part, lost, theme=Theme.JACKS):
    """As if the analysis had found one move that lost so much."""
    move = Move.parse("JC")
    result = MoveResult(0, False, move, move, lost, Label.INACCURACY, 0.5, 0.5, theme)
    data = RoundResults((result,), (0,) * 6).as_data()
    KeptResults.objects.create(part=part, version=assessing.VERSION, data=data)


def lost_like(level):
    """The points that one move must lose for its round to cost what this level's do."""
    return next(mark.cost for mark in landmarks() if mark.level == level) ** 2


def analysed_rounds(client, losses, theme=Theme.JACKS, **choices):
    for lost in losses:
        note_losses(finished_round(client, **choices), lost, theme)
