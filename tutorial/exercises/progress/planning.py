"""Choosing what to ask next."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.utils import timezone

from game.rules.ruleset import ONLINE, Rules
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds import KINDS, TACTICS
from tutorial.exercises.kinds.capture import SUITS, Capture
from tutorial.exercises.kinds.kind import AnyKind, Difficulty
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.exercises.progress.suit_matching import SuitEvidence
from tutorial.questions.task import Slip

#: A missed question returns after this many others, or after this long.
GAP = 3
REST = timedelta(minutes=10)
#: How often a question returns to a slip made earlier.
DRILL_SHARE = 0.4
#: Candidates made for a slip not yet probed; the one that probes the most is asked.
CANDIDATES = 8


@dataclass(frozen=True)
class Planner:
    learner: int | None
    standing: Standing
    #: The latest answers, newest first.
    recent: list[ExerciseAttempt]
    rng: Random
    rules: Rules = ONLINE

    @staticmethod
    def of(learner: int | None, rng: Random, rules: Rules = ONLINE) -> "Planner":
        recent = list(ExerciseAttempt.objects.answered_by(learner).reverse()[:GAP])
        return Planner(learner, Standing.objects.of(learner), recent, rng, rules)

    def new_question(self, kind: AnyKind, difficulty: Difficulty | None = None) -> Exercise:
        flow = Flow.CHOSEN_LEVEL if difficulty else Flow.KIND
        telling = self._telling(flow, difficulty) if kind is Capture else None
        return telling or self._generate(kind, self._aim(kind), flow, difficulty)

    def next_of_kind(self, kind: AnyKind) -> Exercise:
        if not self._just_slipped(kind) and (missed := self._due(kind.slug)):
            return missed.exercise.again(Flow.KIND)
        return self.new_question(kind)

    def most_needed(self) -> Exercise:
        last = KINDS.get(self.recent[0].kind) if self.recent else None
        # However stubborn a slip is, mixed practice must not become a single drill.
        is_monotonous = len(self.recent) == GAP and len({each.kind for each in self.recent}) == 1
        if last and self._just_slipped(last) and not is_monotonous:
            return self._generate(last, self._aim(last), Flow.MIXED)
        if not (is_monotonous and last is Capture) and (telling := self._telling(Flow.MIXED)):
            return telling
        if waiting := self._waiting_for_its_turn(last):
            return self._generate(waiting, self._aim(waiting), Flow.MIXED)
        if missed := self._due():
            return missed.exercise.again(Flow.MIXED)
        kind = min(KINDS.values(), key=lambda kind: self._ease(kind, last))
        return self._generate(kind, self._aim(kind), Flow.MIXED)

    def instead_of(self, skipped: AnyKind) -> Exercise:
        """A fresh question of the next kind, so that skipping on and on goes through them all."""
        kinds = list(KINDS.values())
        kind = kinds[(kinds.index(skipped) + 1) % len(kinds)]
        return self._generate(kind, self._aim(kind), Flow.MIXED)

    def _telling(self, flow: Flow, difficulty: Difficulty | None = None) -> Exercise | None:
        """A question that shows why a capture was missed, while that is in doubt."""
        evidence = SuitEvidence.of(self.learner)
        if not evidence.is_in_doubt:
            return None
        difficulty = difficulty or self.standing.skill(Capture.slug).difficulty
        return Exercise(evidence.telling_task(self.rng, difficulty), difficulty, flow)

    def _waiting_for_its_turn(self, last: AnyKind | None) -> AnyKind | None:
        """Skills that can rise nowhere else get every other question: they are never weakest."""
        skills = {kind: self.standing.skill(slug) for slug, kind in KINDS.items()}
        waiting = [kind for kind, skill in skills.items() if skill.waits_for_mixed_practice]
        if last in waiting:
            return None
        return min(waiting, key=lambda kind: skills[kind].steps, default=None)

    def _ease(self, kind: AnyKind, last: AnyKind | None) -> tuple[bool, bool, float]:
        """Least for what is most needed: unprobed slips first, then the weakest skill."""
        skill = self.standing.skill(kind.slug)
        lately = sum(each.kind == kind.slug and not each.right for each in self.recent)
        if self._unprobed(kind):
            # Kinds take turns, but a miss does not use one up: its cause may be still to find.
            return False, kind in TACTICS, skill.answered - lately
        return True, False, skill.steps + 8 * lately + (kind is last) / 2 + self.rng.random() / 2

    def _aim(self, kind: AnyKind) -> Slip | None:
        if slipped := self._just_slipped(kind):
            return slipped
        suspected = self.standing.skill(kind.slug).suspected
        doubts = [slip for slip in kind.slips if slip.slug in suspected]
        if doubts and self.rng.random() < DRILL_SHARE:
            return self.rng.choice(doubts)
        # A first question is left to chance, or every visitor would meet the same trap.
        is_first = not self.standing.answered
        left = self._unprobed(kind)
        if SUITS in left:
            # It takes the most answers to prove, so it is looked for first.
            left = [SUITS]
        is_starting = not self.standing.skill(kind.slug).answered
        due = [slip for slip in left if (slip in self._later_slips(kind)) != is_starting]
        return None if is_first or not left else self.rng.choice(due or left)

    def _just_slipped(self, kind: AnyKind) -> Slip | None:
        made = self.recent[0].slips if self.recent else []
        return next((slip for slip in kind.slips if slip.slug in made), None)

    def _unprobed(self, kind: AnyKind) -> list[Slip]:
        probed = self.standing.skill(kind.slug).probed
        return [slip for slip in kind.slips_under(self.rules) if slip.slug not in probed]

    def _due(self, kind: str | None = None) -> ExerciseAttempt | None:
        before = timezone.now() - REST
        sitting = [each for each in self.recent if each.answered_at and each.answered_at > before]
        if self.learner is None or any(each.is_repeat for each in sitting[: GAP - 1]):
            return None
        if len(self.recent) == GAP and (since := self.recent[-1].answered_at):
            before = max(before, since)
        return ExerciseAttempt.objects.due(self.learner, kind, before).first()

    def _difficulty(self, kind: AnyKind, aim: Slip | None, flow: Flow) -> Difficulty:
        """Mixed practice soon looks for slips that no easy question shows; a miss leads back."""
        skill, later = self.standing.skill(kind.slug), self._later_slips(kind)
        has_gone_on = skill.steps == skill.answered and any(s.slug in skill.probed for s in later)
        if flow is Flow.MIXED and skill.answered and (aim in later or has_gone_on):
            return max(skill.difficulty, Difficulty.MEDIUM)
        return skill.difficulty

    def _later_slips(self, kind: AnyKind) -> list[Slip]:
        easy = kind.aims(Difficulty.EASY, self.rules)
        return [slip for slip in kind.slips_under(self.rules) if slip not in easy]

    def _generate(
        self, kind: AnyKind, aim: Slip | None, flow: Flow, difficulty: Difficulty | None = None
    ) -> Exercise:
        difficulty = difficulty or self._difficulty(kind, aim, flow)
        unprobed = set(self._unprobed(kind))
        count = CANDIDATES if aim in unprobed and len(unprobed) > 1 else 1
        tasks = [kind.generate(self.rng, difficulty, aim, self.rules) for _ in range(count)]
        return Exercise(
            max(tasks, key=lambda task: len(task.exposes() & unprobed)), difficulty, flow
        )
