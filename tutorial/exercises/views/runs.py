"""The pages of the final test and the streak mode."""

from dataclasses import dataclass
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.serving.errors import NotYours
from game.serving.pages import REFUSED, go_to, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from tutorial.exercises.exercise import Exercise
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.models import ExerciseAttempt, Run
from tutorial.exercises.progress import runs
from tutorial.exercises.views.answers import ExerciseQuestion
from tutorial.questions.answering import Entry, take_answer
from tutorial.questions.sheet import Sheet, typed_answer
from tutorial.questions.task import Verdict


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: SiteRequest, mode: Run.Mode) -> HttpResponse:
    if request.method == "POST":
        return redirect(runs.start(request.ensure_learner(), mode))
    learner = request.find_learner()
    context = {
        "mode": mode,
        "pass_mark": runs.PASS_MARK,
        "best": Run.objects.bests(learner).get(mode),
        "going": Run.objects.open_for(learner, mode),
    }
    return personal_page(request, "exercises/run_start.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def run(request: SiteRequest, run_id: UUID) -> HttpResponse:
    going = get_object_or_404(Run, pk=run_id)
    if going.learner_id != request.find_learner():
        raise NotYours(_("This test is someone else's. You can start your own."))
    if request.method == "POST":
        asked = Exercise.from_signed(request.POST.get("question", ""), going.salt)
        return take_answer(request, RunQuestion(asked, going))
    return result(request, going) if going.is_over else ask(request, going)


def ask(request: SiteRequest, going: Run) -> HttpResponse:
    asked = runs.current_question(going)
    return _page(request, going, asked, Sheet.reopened(asked.task, typed_answer(request.GET)))


@dataclass(frozen=True)
class RunQuestion(ExerciseQuestion):
    """It has no hints."""

    run: Run

    def judge(self, request: SiteRequest) -> tuple[Sheet, Entry | None]:
        return self.judge_answer(request)

    def count(self, attempt: ExerciseAttempt, verdict: Verdict) -> None:
        super().count(attempt, verdict)
        runs.note_answer(self.run, attempt)

    def reply(
        self, request: SiteRequest, sent: Sheet, attempt: ExerciseAttempt | None
    ) -> HttpResponse:
        return _page(request, self.run, self.asked, sent, attempt)


def result(request: SiteRequest, finished: Run) -> HttpResponse:
    if wants_fragment(request):
        return go_to(request, request.path)
    context = {
        "run": finished,
        "pass_mark": runs.PASS_MARK,
        "misses": finished.attempts.filter(right=False),
        "results": runs.results_by_skill(finished),
        "best": Run.objects.bests(finished.learner_id).get(finished.mode, finished.right),
    }
    return personal_page(request, "exercises/run_result.html", context)


def _page(
    request: SiteRequest,
    going: Run,
    asked: Exercise,
    sent: Sheet,
    attempt: ExerciseAttempt | None = None,
) -> HttpResponse:
    sheet = attempt.sheet(asked, sent) if attempt else sent
    context = {
        "run": going,
        "length": runs.TEST_LENGTH,
        "number": runs.place_of(asked),
        "token": asked.signed(going.salt),
        "question": asked,
        "here": sheet.address(going.get_absolute_url()),
        "sheet": sheet,
        "is_new": going.answered < len(KINDS),
        "attempt": attempt,
        "came_late": sent.contradicts(sheet),
    }
    status = REFUSED if sheet.error else 200
    return personal_page(request, "exercises/run.html", context, fragment="question", status=status)
