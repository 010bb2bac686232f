"""The home page and the progress page."""

from uuid import uuid4

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from game.serving.pages import personal_page
from game.serving.requests import SiteRequest
from tutorial.insights.report import play_report
from tutorial.insights.today.plan import Profile
from tutorial.learners.next_steps import next_step


@require_safe
def home(request: SiteRequest) -> HttpResponse:
    context = {"step": next_step(request), "new_game": uuid4()}
    return personal_page(request, "learners/home.html", context)


@require_safe
def progress(request: SiteRequest) -> HttpResponse:
    profile = Profile.of(request)
    context = {**play_report(profile), "course": profile.course}
    return personal_page(request, "learners/progress.html", context)
