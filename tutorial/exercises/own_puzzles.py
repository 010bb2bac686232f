"""A player's own last-deal mistakes, kept to come back as puzzles."""

from typing import Any

from django.utils import timezone

from game.bots import solver
from game.rules.round import Round
from game.table.models import Game
from game.table.review import Review
from tutorial.exercises.kind import Difficulty
from tutorial.exercises.kinds.best_move import BestMove
from tutorial.exercises.models import Attempt
from tutorial.exercises.question import Flow, Question


def keep_last_deal_mistake(game: Game, state: Round, **signal: Any) -> None:
    """The first of the round; its puzzle is played out through any that followed."""
    review = Review(state, game.seat)
    for turn in review.own_turns:
        view = review.states[turn].view(game.seat)
        if not solver.is_solvable(view):
            continue
        outcomes = solver.margins(view)
        if outcomes[state.board.history[turn].move] < max(outcomes.values()):
            difficulty = Difficulty(max(len(view.hand) - 1, Difficulty.EASY))
            puzzle = Question(BestMove.at(view), difficulty, Flow.MISTAKES, game.id.hex)
            facts = {"question_data": puzzle.as_data(), "kind": BestMove.slug}
            Attempt.objects.get_or_create(
                learner_id=game.owner_id,
                question_id=puzzle.id,
                defaults=facts | {"missed_at": timezone.now()},
            )
            return
