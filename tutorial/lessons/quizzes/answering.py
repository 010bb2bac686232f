"""Storing a quiz's answers, so that each counts once however often it is sent."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from game.serving.errors import TryLater
from game.serving.locks import writing_for
from game.serving.pages import STALE
from tutorial.exercises.progress.attempts import record_answer
from tutorial.exercises.questions.kind import Kind
from tutorial.exercises.questions.question import Question
from tutorial.exercises.questions.sheet import Sheet
from tutorial.exercises.questions.task import Task, Typed, Verdict
from tutorial.lessons.models import Completion, Mark, Quiz
from tutorial.lessons.quizzes.plan import recipes


@dataclass(frozen=True)
class QuestionSet:
    """Which questions a form was drawn from."""

    lesson: str
    seed: str
    sitting: int


def answer(learner: int, asked: QuestionSet, number: int, misses: int, typed: Typed) -> Quiz:
    """`misses` is how many the form knew of, which tells a second try from a repeat."""
    # Making and judging a question may take a search, which no other write should wait for.
    task = _quiz_of(learner, asked).task(number)
    verdict = Sheet.filled_in(task, typed).verdict
    with writing_for(learner):
        quiz = _quiz_of(learner, asked)
        mark = quiz.mark(number)
        if mark.is_closed or mark.misses != misses:
            return quiz
        quiz.marks[str(number)] = vars(_marked(quiz, number, task, typed, verdict))
        if quiz.is_flawless and not quiz.passed_at:
            quiz.passed_at = timezone.now()
            Completion.objects.get_or_create(learner_id=learner, lesson=quiz.lesson)
        quiz.save()
    return quiz


def start_afresh(learner: int, asked: QuestionSet) -> Quiz:
    with writing_for(learner):
        quiz = Quiz.objects.stored_or_new(learner, asked.lesson, asked.seed)
        if quiz.sitting == asked.sitting:
            quiz.sitting, quiz.marks = quiz.sitting + 1, {}
            quiz.save()
    return quiz


def _quiz_of(learner: int, asked: QuestionSet) -> Quiz:
    quiz = Quiz.objects.stored_or_new(learner, asked.lesson, asked.seed)
    if (quiz.seed, quiz.sitting) != (asked.seed, asked.sitting):
        raise TryLater(_("You have other questions by now. Reload the page."), STALE)
    return quiz


def _marked(
    quiz: Quiz, number: int, task: Task[Any], typed: Typed, verdict: Verdict | None
) -> Mark:
    """Only the first answer goes to the trainer."""
    recipe, misses = recipes()[quiz.lesson][number], quiz.mark(number).misses
    if verdict is None:
        return Mark(list(typed), misses)
    if isinstance(task, Kind) and not misses:
        identity = f"{quiz.seed}-{quiz.sitting}-{number}"
        record_answer(
            quiz.learner_id, Question(task, recipe.difficulty, id=identity), typed, verdict
        )
    return Mark(list(typed), misses + (not verdict.right), verdict.right)
