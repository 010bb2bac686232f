"""Choosing what to ask next."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from game.rules.ruleset import ONLINE, Rules
from tutorial.exercises.attempts import standing_of
from tutorial.exercises.kind import TACTICS, Difficulty, Kind
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.question import Flow, Question
from tutorial.exercises.task import Slip

#: A missed question returns after this many others, or after this long.
GAP = 3
REST = timedelta(minutes=10)
#: How often a question returns to a slip made earlier.
DRILL_SHARE = 0.4
#: Candidates made for a slip not yet probed; the one that probes the most is asked.
CANDIDATES = 6

AnyKind = type[Kind[Any]]


def open_mistakes(learner: int | None) -> QuerySet[Attempt]:
    missed = Attempt.objects.filter(learner=learner, missed_at__isnull=False)
    return missed.order_by("missed_at")


def asked_again(missed: Attempt, flow: Flow) -> Question:
    original = missed.question
    return Question(original.task, original.difficulty, flow, repeats=original.id)


@dataclass(frozen=True)
class Planner:
    learner: int | None
    standing: Standing
    #: The latest answers, newest first.
    recent: list[Attempt]
    rng: Random
    rules: Rules = ONLINE

    @staticmethod
    def of(learner: int | None, rng: Random, rules: Rules = ONLINE) -> "Planner":
        answered = Attempt.objects.filter(learner=learner, answered_at__isnull=False)
        recent = list(answered.order_by("-answered_at")[:GAP]) if learner else []
        return Planner(learner, standing_of(learner), recent, rng, rules)

    def new_question(self, kind: AnyKind, difficulty: Difficulty | None = None) -> Question:
        flow = Flow.CHOSEN_LEVEL if difficulty else Flow.KIND
        return self._generate(kind, self._aim(kind), flow, difficulty)

    def next_of_kind(self, kind: AnyKind) -> Question:
        if not self._just_slipped(kind) and (missed := self._due(kind.slug)):
            return asked_again(missed, Flow.KIND)
        return self.new_question(kind)

    def most_needed(self) -> Question:
        last = KINDS.get(self.recent[0].kind) if self.recent else None
        # However stubborn a slip is, mixed practice must not become a single drill.
        is_monotonous = len(self.recent) == GAP and len({each.kind for each in self.recent}) == 1
        if last and self._just_slipped(last) and not is_monotonous:
            return self._generate(last, self._aim(last), Flow.MIXED)
        if missed := self._due():
            return asked_again(missed, Flow.MIXED)
        kind = min(KINDS.values(), key=lambda kind: self._ease(kind, last))
        return self._generate(kind, self._aim(kind), Flow.MIXED)

    def _ease(self, kind: AnyKind, last: AnyKind | None) -> tuple[bool, float]:
        """Least for what is most needed: unprobed slips first, then the weakest skill."""
        skill = self.standing.skill(kind.slug)
        if self._unprobed(kind):
            return False, skill.answered + kind.order / 1000 + TACTICS * (kind.order >= TACTICS)
        lately = sum(each.kind == kind.slug and not each.right for each in self.recent)
        return True, skill.steps + 8 * lately + (kind is last) / 2 + self.rng.random() / 2

    def _aim(self, kind: AnyKind) -> Slip | None:
        if slipped := self._just_slipped(kind):
            return slipped
        suspected = self.standing.skill(kind.slug).suspected
        doubts = [slip for slip in kind.slips if slip.slug in suspected]
        if doubts and self.rng.random() < DRILL_SHARE:
            return self.rng.choice(doubts)
        # A first question is left to chance, or every visitor would meet the same trap.
        is_first = not self.standing.answered
        return None if is_first or not (left := self._unprobed(kind)) else self.rng.choice(left)

    def _just_slipped(self, kind: AnyKind) -> Slip | None:
        made = self.recent[0].slips if self.recent else []
        return next((slip for slip in kind.slips if slip.slug in made), None)

    def _unprobed(self, kind: AnyKind) -> list[Slip]:
        probed = self.standing.skill(kind.slug).probed
        return [slip for slip in kind.slips_under(self.rules) if slip.slug not in probed]

    def _due(self, kind: str | None = None) -> Attempt | None:
        before = timezone.now() - REST
        sitting = [each for each in self.recent if each.answered_at and each.answered_at > before]
        if self.learner is None or any(each.is_repeat for each in sitting[: GAP - 1]):
            return None
        if len(self.recent) == GAP and (since := self.recent[-1].answered_at):
            before = max(before, since)
        due = open_mistakes(self.learner).filter(missed_at__lt=before)
        return (due.filter(kind=kind) if kind else due).first()

    def _generate(
        self, kind: AnyKind, aim: Slip | None, flow: Flow, difficulty: Difficulty | None = None
    ) -> Question:
        difficulty = difficulty or self.standing.skill(kind.slug).difficulty
        unprobed = set(self._unprobed(kind))
        count = CANDIDATES if aim in unprobed and len(unprobed) > 1 else 1
        tasks = [kind.generate(self.rng, difficulty, aim, self.rules) for _ in range(count)]
        return Question(
            max(tasks, key=lambda task: len(task.exposes() & unprobed)), difficulty, flow
        )
