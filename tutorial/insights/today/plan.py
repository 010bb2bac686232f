"""Choosing what would help a learner most in five minutes."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from django.db.models import Max
from django.utils import timezone
from django.utils.functional import cached_property

from game.serving.requests import SiteRequest
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.exercises.progress.planning import REST
from tutorial.exercises.progress.skills import skill_rows
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.today.steps import Activity, PlanStep
from tutorial.lessons.course import TO_A_REAL_TABLE, lesson_for, lessons
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import Completion
from tutorial.lessons.progress import Course
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt
from tutorial.questions.models import Attempt, Source

SECONDS = 300
#: Guesses, for one of each. A lesson states its own length.
SECONDS_EACH = {
    Activity.OWN_POSITIONS: 40,
    Activity.MISSED_QUESTIONS: 25,
    Activity.ROUND: 240,
    Activity.EXERCISES: 25,
    Activity.PUZZLES: 40,
}
#: What is due gets this long even beside a long lesson, and never crowds out all that is new.
LEAST_FOR_WHAT_IS_DUE, MOST_FOR_WHAT_IS_DUE = 80, 200
#: For a misunderstanding of the rules that a player has shown.
EXERCISES_FOR_A_SLIP = 3
#: Whoever has finished this many rounds knows the rules, whichever lessons they have opened.
ROUNDS_THAT_TEACH_THE_RULES = 3
#: And so does whoever has solved this many puzzles without a hint.
PUZZLES_THAT_SHOW_THE_RULES = 10
NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Profile:
    learner: int | None
    course: Course
    play: OwnPlay

    @classmethod
    def of(cls, request: SiteRequest) -> Self:
        learner = request.find_learner()
        return cls(learner, Course.of(request), OwnPlay.of(learner))

    @property
    def has_begun(self) -> bool:
        """With more than the guided games, which lead on by themselves."""
        has_played = any(not part.round.match.mode.is_guided for part in self.play.parts)
        return bool(self.course.has_begun or has_played or self._answered or self._last_puzzle)

    def plan(self, without: Collection[Activity] = ()) -> list[PlanStep]:
        """What is due, then a lesson or a round if it is their turn, and practice for the rest."""
        main = self._main_step(without)
        left = SECONDS - (seconds_for(main) if main else 0)
        due = self._due(min(max(left, LEAST_FOR_WHAT_IS_DUE), MOST_FOR_WHAT_IS_DUE))
        left -= sum(map(seconds_for, due))
        return [*due, *([main] if main else []), *self._practice(left)]

    def _main_step(self, without: Collection[Activity]) -> PlanStep | None:
        """A player gets whichever was done longest ago: a round, a lesson, or only puzzles."""
        turns: list[tuple[datetime, PlanStep | None]] = []
        if self._knows_the_rules and Activity.ROUND not in without:
            played = self.play.parts[0].round.started if self.play.parts else NEVER
            turns.append((played, PlanStep(Activity.ROUND, topic=self.play.fitting_level)))
        if (lesson := self._lesson()) and Activity.LESSON not in without:
            turns.append((self._last_lesson or NEVER, PlanStep(Activity.LESSON, topic=lesson.slug)))
        if self._knows_the_rules:
            turns.append((self._last_puzzle or NEVER, None))
        return min(turns, key=lambda turn: turn[0])[1] if turns else None

    def _lesson(self) -> Lesson | None:
        if not self._knows_the_rules:
            prefers_exercises = self._answered and not self.course.has_begun
            return None if prefers_exercises else self.course.next_lesson
        if (theme := self.play.weakest_theme) and lesson_for(theme) not in self.course.done:
            return lessons()[lesson_for(theme)]
        return self.course.next_lesson if self.course.knows_the_rules else None

    def _due(self, seconds: int) -> list[PlanStep]:
        missed, own, rested = 0, 0, timezone.now() - REST
        if self._sources - {Source.PUZZLE, Source.GAME}:
            missed = ExerciseAttempt.objects.due(self.learner, before=rested).count()
        if Source.GAME in self._sources:
            own = OwnPosition.objects.due(self.learner).count()
        questions = _filling(Activity.MISSED_QUESTIONS, seconds // 2 if own else seconds, missed)
        seconds -= sum(map(seconds_for, questions))
        return [*questions, *_filling(Activity.OWN_POSITIONS, seconds, own)]

    def _practice(self, seconds: int) -> list[PlanStep]:
        if not self._knows_the_rules:
            return _filling(Activity.EXERCISES, seconds)
        has_slipped = any(row.suspected for row in skill_rows(self._standing))
        drill = _filling(Activity.EXERCISES, seconds, EXERCISES_FOR_A_SLIP if has_slipped else 0)
        seconds -= sum(map(seconds_for, drill))
        return [*drill, *_filling(Activity.PUZZLES, seconds, topic=self.play.weakest_theme)]

    @property
    def _knows_the_rules(self) -> bool:
        if self.course.knows_the_rules or len(self.play.parts) >= ROUNDS_THAT_TEACH_THE_RULES:
            return True
        if self._solved >= PUZZLES_THAT_SHOW_THE_RULES:
            return True
        met = {*self.course.done, self.course.last_opened}
        is_reading_them = not met.isdisjoint(TO_A_REAL_TABLE)
        return not is_reading_them and bool(self.play.parts or self._solved)

    @cached_property
    def _sources(self) -> set[str]:
        """Of the learner's attempts. It spares a query for each source that they have not met."""
        attempts = Attempt.objects.filter(learner=self.learner)
        return set(attempts.values_list("source", flat=True).distinct() if self.learner else ())

    @property
    def _last_lesson(self) -> datetime | None:
        if not self.course.done:
            return None
        done = Completion.objects.filter(learner=self.learner)
        last: datetime | None = done.aggregate(last=Max("done_at"))["last"]
        return last

    @cached_property
    def _standing(self) -> Standing:
        return Standing.objects.of(self.learner if self._sources else None)

    @property
    def _answered(self) -> int:
        return self._standing.answered

    @cached_property
    def _solved(self) -> int:
        if not self._last_puzzle:
            return 0
        return PuzzleAttempt.objects.of(self.learner).filter(right=True, hints=0).count()

    @cached_property
    def _last_puzzle(self) -> datetime | None:
        if Source.PUZZLE not in self._sources:
            return None
        from_the_bank = PuzzleAttempt.objects.answered_by(self.learner).filter(is_repeat=False)
        last: datetime | None = from_the_bank.aggregate(last=Max("answered_at"))["last"]
        return last


def seconds_for(step: PlanStep) -> int:
    if step.activity is Activity.LESSON:
        return 60 * lessons()[str(step.topic)].minutes
    return step.count * SECONDS_EACH[step.activity]


def _filling(
    activity: Activity, seconds: int, most: int | None = None, topic: str | None = None
) -> list[PlanStep]:
    """As many as fit, or nothing."""
    fitting = seconds // SECONDS_EACH[activity]
    count = fitting if most is None else min(fitting, most)
    return [PlanStep(activity, count, topic)] if count > 0 else []
