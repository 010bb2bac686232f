"""The parts that today's five minutes are made of, and where each is done."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.coach import Theme
from game.table.models import Participation, StoredMatch
from game.wording.coaching import theme_name
from game.wording.numbers import digits
from tutorial.exercises.exercise import Flow
from tutorial.exercises.models import ExerciseAttempt
from tutorial.insights.own_play import own_rounds
from tutorial.lessons.course import lessons
from tutorial.lessons.models import Completion
from tutorial.puzzles.models import OwnPosition, PuzzleAttempt


class Activity(StrEnum):
    OWN_POSITIONS = "own"
    MISSED_QUESTIONS = "missed"
    LESSON = "lesson"
    ROUND = "round"
    EXERCISES = "exercises"
    PUZZLES = "puzzles"


#: Each takes the whole five minutes, and would be offered day after day until it is done.
CAN_BE_TURNED_DOWN = (Activity.LESSON, Activity.ROUND)


@dataclass(frozen=True)
class PlanStep:
    activity: Activity
    count: int = 1
    #: A lesson's slug, the puzzles' theme or the opponent's level, if there is one.
    topic: str | None = None

    @property
    def name(self) -> str:
        match self.activity:
            case Activity.LESSON:
                lesson = lessons()[str(self.topic)]
                name = _("the lesson “{title}” ({minutes} min)")
                return name.format(title=lesson.title, minutes=digits(lesson.minutes))
            case Activity.ROUND:
                return _("a round against a bot")
            case Activity.OWN_POSITIONS:
                name = ngettext(
                    "{count} position from your games",
                    "{count} positions from your games",
                    self.count,
                )
            case Activity.MISSED_QUESTIONS:
                name = ngettext(
                    "{count} question that you missed",
                    "{count} questions that you missed",
                    self.count,
                )
            case Activity.EXERCISES:
                name = ngettext("{count} exercise", "{count} exercises", self.count)
            case Activity.PUZZLES if self.topic:
                name = ngettext(
                    "{count} puzzle on “{theme}”", "{count} puzzles on “{theme}”", self.count
                )
                return name.format(count=digits(self.count), theme=theme_name(Theme(self.topic)))
            case Activity.PUZZLES:
                name = ngettext("{count} puzzle", "{count} puzzles", self.count)
        return name.format(count=digits(self.count))

    def done_since(self, learner: int | None, moment: datetime) -> int:
        match self.activity:
            case Activity.LESSON:
                # Any lesson will do, for a reader who has turned to another.
                done = Completion.objects.filter(learner=learner, done_at__gte=moment).count()
            case Activity.ROUND:
                done = own_rounds(learner).started_since(moment).count()
            case Activity.MISSED_QUESTIONS | Activity.EXERCISES:
                exercises = ExerciseAttempt.objects.answered_by(learner).outside_lessons()
                done = exercises.filter(answered_at__gte=moment).count()
            case Activity.OWN_POSITIONS | Activity.PUZZLES:
                answered = PuzzleAttempt.objects.answered_by(learner)
                done = answered.filter(answered_at__gte=moment).count()
        return min(done, self.count)

    def left(self, learner: int | None, began: datetime) -> int:
        """What was planned may have been done meanwhile, elsewhere or in an account."""
        left = self.count - self.done_since(learner, began)
        match self.activity:
            case Activity.LESSON:
                is_done = Completion.objects.filter(learner=learner, lesson=self.topic).exists()
                return 0 if is_done else left
            case Activity.MISSED_QUESTIONS:
                missed = ExerciseAttempt.objects.due(learner, before=began)
                return min(left, missed.count())
            case Activity.OWN_POSITIONS:
                return min(left, OwnPosition.objects.due(learner).count())
        return left

    def next_address(self, learner: int | None, began: datetime) -> str | None:
        """None once the step is done, or has nothing left to ask."""
        if not self.left(learner, began):
            return None
        match self.activity:
            case Activity.LESSON:
                return reverse("lessons:step", args=[self.topic])
            case Activity.ROUND:
                games = Participation.objects.of(learner).played_as(StoredMatch.Way.AGAINST_BOTS)
                if going := games.going_on().started_since(began).first():
                    return going.round.get_absolute_url()
                return reverse("table:lobby", query={"level": self.topic} if self.topic else None)
            case Activity.MISSED_QUESTIONS:
                missed = ExerciseAttempt.objects.due(learner, before=began).first()
                return missed.exercise.again(Flow.MISTAKES).link if missed else None
            case Activity.EXERCISES:
                return reverse("exercises:practise")
            case Activity.OWN_POSITIONS:
                return reverse("puzzles:own")
            case Activity.PUZZLES if self.topic:
                return reverse("puzzles:theme", args=[self.topic])
            case Activity.PUZZLES:
                return reverse("puzzles:next")
