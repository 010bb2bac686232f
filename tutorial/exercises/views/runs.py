"""The pages of the final test and the streak mode."""

from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from game.web.pages import REFUSED, go_to, personal_page
from game.web.requests import SiteRequest, wants_fragment
from tutorial.exercises import runs
from tutorial.exercises.models import Run
from tutorial.exercises.sheet import Sheet, typed_answer
from tutorial.exercises.views.questions import is_on_record, stored_sheet, unsigned


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: SiteRequest, mode: Run.Mode) -> HttpResponse:
    if request.method == "POST":
        return redirect(runs.start(request.ensure_learner(), mode))
    learner = request.find_learner()
    context = {
        "mode": mode,
        "best": runs.bests(learner).get(mode),
        "going": Run.objects.filter(learner=learner, mode=mode, is_over=False).first(),
    }
    return personal_page(request, "exercises/run_start.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def run(request: SiteRequest, run_id: UUID) -> HttpResponse:
    going = get_object_or_404(Run, pk=run_id)
    if going.learner_id != request.find_learner():
        raise PermissionDenied(_("This test is someone else's. You can start your own."))
    # Signed apart from other questions, so that it cannot be taken elsewhere for hints.
    salt = f"run {going.id}"
    attempt, came_late = None, False
    if request.method == "POST":
        asked = unsigned(request.POST.get("question", ""), salt)
        sheet = Sheet.filled_in(asked.task, typed_answer(request.POST))
        if sheet.verdict:
            attempt = runs.answer(going, asked, sheet.typed, sheet.verdict)
            came_late = not is_on_record(sheet, attempt)
            sheet = stored_sheet(asked, attempt)
    elif going.is_over:
        return go_to(request, request.path) if wants_fragment(request) else _result(request, going)
    else:
        asked = runs.current_question(going)
        sheet = Sheet(asked.task)
    context = {
        "run": going,
        "length": runs.TEST_LENGTH,
        "number": going.answered + (attempt is None),
        "token": asked.signed(salt),
        "question": asked,
        "sheet": sheet,
        "attempt": attempt,
        "came_late": came_late,
    }
    status = REFUSED if sheet.error else 200
    return personal_page(request, "exercises/run.html", context, fragment="question", status=status)


def _result(request: SiteRequest, finished: Run) -> HttpResponse:
    context = {
        "run": finished,
        "results": runs.results_by_skill(finished),
        "best": runs.bests(finished.learner_id)[finished.mode],
    }
    return personal_page(request, "exercises/run_result.html", context)
