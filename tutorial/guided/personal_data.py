"""What the guided rounds keep about a learner. Their rows are the table's and the log's."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext_lazy

from game.rules.cards import spell
from game.rules.moves import Move
from game.serving.batches import each_of
from game.serving.data_files import (
    Data,
    Section,
    number,
    past_moment,
    require,
    text,
    with_their_learner,
)
from game.table.models import StoredMatch
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.personal_data import ATTEMPTS
from tutorial.guided.corrections import About, Claim
from tutorial.guided.script import script
from tutorial.questions.models import Source


def export(learner: int | None) -> dict[str, Any]:
    made = ExerciseAttempt.objects.of(learner).filter(source=Source.REAL_CARDS)
    return {
        "real_cards": map(exported, each_of(made.filter(answered_at__isnull=False).order_by("pk")))
    }


def exported(attempt: ExerciseAttempt) -> Data:
    game = attempt.question_id.split()[0]
    return Claim.of(attempt)._asdict() | {"game": game, "at": attempt.answered_at}


def name_guided_games(file: Data) -> None:
    """An older file does not say how a game was played, but its deck or its claims may."""
    with_claims = {str(each.get("game")) for each in file.get("real_cards", ())}
    deck = spell(script().dealt.deck)
    for game in file.get("games", ()):
        if str(game.get("id")) in with_claims:
            game.setdefault("way", StoredMatch.Way.REAL_CARDS)
        elif game.get("level") and _is_dealt_from(deck, game):
            game.setdefault("way", StoredMatch.Way.FIRST_HAND)


def _is_dealt_from(deck: str, game: Data) -> bool:
    """An unfinished round shows only its opening table, in the order in which it was dealt."""
    return deck.startswith(str(game.get("deck") or game.get("opening") or None))


def _read_claim(entry: tuple[Data, Data]) -> list[ExerciseAttempt]:
    """One that made an exercise has been read among the answers too."""
    stated, learner = entry
    claim = Claim(number(stated["turn"], 48), About(stated["about"]), text(stated["said"], 140))
    require(claim.said.isdecimal() if claim.about == About.COUNT else Move.parse(claim.said))
    asked = claim.question_id(UUID(stated["game"]))
    attempt = ExerciseAttempt(source=Source.REAL_CARDS, question_id=asked, answer=[claim.said])
    attempt.close(right=False, at=past_moment(stated.get("at") or learner["joined"]))
    return [attempt]


SECTIONS = (
    Section(
        "real_cards", gettext_lazy("Answers"), ATTEMPTS, _read_claim, entries=with_their_learner
    ),
)
