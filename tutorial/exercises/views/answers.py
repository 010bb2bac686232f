"""An exercise's own address: opening it, taking a hint, and answering."""

from dataclasses import dataclass, replace

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from game.serving.pages import REFUSED, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.wording.reading.text import read_number
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.exercises.progress.scoring import HINTS, count_answer
from tutorial.questions.answering import Entry, Question, take_answer
from tutorial.questions.models import Source
from tutorial.questions.sheet import Sheet, typed_answer
from tutorial.questions.task import Verdict


@require_http_methods(["GET", "HEAD", "POST"])
def question(request: SiteRequest, token: str) -> HttpResponse:
    asked = Exercise.from_signed(token)
    if request.method == "POST":
        return take_answer(request, ExerciseQuestion(asked))
    return question_page(request, asked, Sheet.reopened(asked.task, typed_answer(request.GET)))


@dataclass(frozen=True)
class ExerciseQuestion(Question[ExerciseAttempt, Sheet]):
    asked: Exercise

    def judge(self, request: SiteRequest) -> tuple[Sheet, Entry | None]:
        if "hint" not in request.POST:
            return self.judge_answer(request)
        number = read_number(request.POST["hint"]) or 0
        hint = Entry(hint=number, verdict=Verdict(False) if number == HINTS else None)
        return Sheet.resumed(self.asked.task, typed_answer(request.POST)), hint

    def judge_answer(self, request: SiteRequest) -> tuple[Sheet, Entry | None]:
        sheet = Sheet.filled_in(self.asked.task, typed_answer(request.POST))
        return sheet, Entry(sheet.typed, sheet.verdict) if sheet.verdict else None

    def attempt_of(self, learner: int) -> ExerciseAttempt:
        return ExerciseAttempt.objects.at(learner, self.asked.id).first() or ExerciseAttempt(
            learner_id=learner,
            source=Source.EXERCISE,
            question_id=self.asked.id,
            question_data=self.asked.as_data(),
            kind=self.asked.task.slug,
        )

    def missed_before(self, attempt: ExerciseAttempt) -> ExerciseAttempt | None:
        return _original(attempt.learner_id, self.asked)

    def count(self, attempt: ExerciseAttempt, verdict: Verdict) -> None:
        count_answer(attempt, self.asked, verdict)

    def reply(
        self, request: SiteRequest, sent: Sheet, attempt: ExerciseAttempt | None
    ) -> HttpResponse:
        return question_page(request, self.asked, sent, attempt)


def _original(learner: int | None, asked: Exercise) -> ExerciseAttempt | None:
    return ExerciseAttempt.objects.at(learner, asked.repeats).first() if asked.repeats else None


def question_page(
    request: SiteRequest,
    asked: Exercise,
    sent: Sheet,
    attempt: ExerciseAttempt | None = None,
    standing: Standing | None = None,
) -> HttpResponse:
    learner = request.find_learner()
    attempt = attempt or ExerciseAttempt.objects.at(learner, asked.id).first()
    original = _original(learner, asked)
    if original is None and asked.flow is Flow.MISTAKES:
        # A friend's link: the mistake is not this learner's.
        asked = replace(asked, flow=Flow.KIND, repeats="")
    sheet = attempt.sheet(asked, sent) if attempt else sent
    came_late, link = sent.contradicts(sheet), asked.link
    is_plain_post = request.method == "POST" and not wants_fragment(request)
    if is_plain_post and sheet.verdict and not came_late:
        return redirect(sheet.address(link))

    standing = attempt.standing if attempt else standing or Standing.objects.of(learner)
    hints_taken = attempt.hints if attempt else 0
    skill = standing.skill(asked.task.slug)
    context = {
        "question": asked,
        "link": link,
        "here": sheet.address(link),
        "sheet": sheet,
        "attempt": attempt,
        "came_late": came_late,
        "missed_before": original and original.due_at,
        "standing": standing,
        "skill": skill,
        "is_new": not skill.answered,
        "hints": sheet.hints(hints_taken),
        "is_hinted": "hint" in request.POST,
        "next_hint": hints_taken + 1,
        "difficulties": list(Difficulty),
    }
    context["next_url"], context["skip_url"] = _ways_on(asked)
    status = REFUSED if sheet.error else 200
    return personal_page(
        request, "exercises/question.html", context, fragment="question", status=status
    )


def _ways_on(asked: Exercise) -> tuple[str, str]:
    """Where "Next question" and "Skip" lead. Skipping stores nothing, so its address says it."""
    kind = asked.task.slug
    match asked.flow:
        case Flow.MIXED:
            practise = "exercises:practise"
            return reverse(practise), reverse(practise, query={"skipped": kind})
        case Flow.KIND:
            afresh = reverse("exercises:kind", args=[kind])
            return reverse("exercises:next_of_kind", args=[kind]), afresh
        case Flow.CHOSEN_LEVEL:
            url = reverse("exercises:kind", args=[kind], query={"level": int(asked.difficulty)})
        case Flow.MISTAKES:
            url = reverse("exercises:next_mistake", query={"after": asked.repeats})
    return url, url
