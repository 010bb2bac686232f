"""Telling a learner who thinks that suits must match from one who overlooked a capture.

Both say "It takes nothing", so no one answer can. After such a miss the trainer asks the plainest
captures there are, of a single card. Only the first learner finds it in their own card's suit, and
goes on missing it in another.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Self

from game.rules.cards import Card, Cards
from tutorial.exercises.kinds.capture import NOTHING, SUITS, Capture
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.models import ExerciseAttempt
from tutorial.questions.task import Slip

#: How many of the latest answers on captures are weighed.
REMEMBERED = 12
#: How many plain captures in another suit are missed, after the first miss, before it is named.
PLAIN_MISSES = 2


@dataclass
class SuitEvidence:
    suspected: bool = False
    plain_misses: int = 0
    found_in_suit: bool = False
    #: Whether they took across suits, or overlooked a capture within one.
    disproved: bool = False

    @classmethod
    def of(cls, learner: int | None) -> Self:
        evidence = cls()
        for attempt in ExerciseAttempt.objects.latest_of_kind(learner, Capture.slug, REMEMBERED):
            evidence.note(attempt)
        return evidence

    @property
    def is_proven(self) -> bool:
        return self.plain_misses >= PLAIN_MISSES and self.found_in_suit and not self.disproved

    @property
    def is_in_doubt(self) -> bool:
        return self.suspected and not self.disproved and not self.is_proven

    def note(self, attempt: ExerciseAttempt) -> None:
        task = attempt.exercise.task
        if not (isinstance(task, Capture) and task.card.is_number and attempt.answer):
            return
        if NOTHING not in attempt.answer:
            in_suit = _in_suit(task.card, map(Card.parse, attempt.answer))
            self.found_in_suit |= in_suit and attempt.right
            self.disproved |= not in_suit
        elif any(_in_suit(task.card, taken) for taken in task.sets):
            self.disproved = True
        elif task.sets:
            self.plain_misses += self.suspected and any(len(taken) == 1 for taken in task.sets)
            self.suspected = True

    def telling_task(self, rng: Random, difficulty: Difficulty) -> Capture:
        """The question that a learner in doubt is asked next."""
        while True:
            task = Capture.generate(rng, difficulty, SUITS if self.found_in_suit else None)
            if task.card.is_number and self._tells(task.card, task.sets):
                return task

    def _tells(self, card: Card, sets: list[Cards]) -> bool:
        return [(len(taken), _in_suit(card, taken)) for taken in sets] == [
            (1, not self.found_in_suit)
        ]


def slips_shown_by(attempt: ExerciseAttempt) -> tuple[Slip, ...]:
    """The slip, if this answer, which is not stored yet, proves it with the earlier ones."""
    if SUITS.slug not in attempt.exposed or NOTHING not in attempt.answer:
        return ()
    evidence = SuitEvidence.of(attempt.learner_id)
    evidence.note(attempt)
    return (SUITS,) if evidence.is_proven else ()


def _in_suit(card: Card, taken: Iterable[Card]) -> bool:
    return all(each.suit == card.suit for each in taken)
