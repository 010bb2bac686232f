"""Tells a guest, once there is something to lose, that an account would keep it."""

from django.contrib import messages
from django.http import HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from game.referee.models import SheetRound
from game.serving.pages import keep_cookie
from game.serving.requests import SiteRequest, is_sent_by_script
from game.table.models import Participation
from tutorial.exercises.models import ExerciseAttempt
from tutorial.lessons.models import Completion
from tutorial.puzzles.models import PuzzleAttempt
from tutorial.questions.models import Attempt

#: Names the guest who has been told. It travels with the page that tells them, so a lost page
#: does not count.
COOKIE = "reminded"
#: Where nobody is in the middle of anything.
FRONT_PAGES = (
    *("home", "lessons:index", "exercises:index"),
    *("table:lobby", "referee:index", "insights:done"),
)
ANSWERS_WORTH_KEEPING = 5
_GIVEN_TO = "chaharbarg.reminded"


def give_if_due(request: SiteRequest) -> None:
    page = request.resolver_match and request.resolver_match.view_name
    if page not in FRONT_PAGES or request.method != "GET" or is_sent_by_script(request):
        return
    guest = request.find_learner()
    if guest is None or request.COOKIES.get(COOKIE) == str(guest) or request.user.is_authenticated:
        return
    if _has_something_to_lose(guest):
        told = _(
            "Your progress is kept only in this browser. "
            "An account keeps it safe, and needs no email or phone."
        )
        url = reverse("learners:sign_up", query={"next": request.get_full_path()})
        link = format_html('<a href="{}">{}</a>', url, _("Make an account"))
        messages.info(request, format_html("{} {}", told, link))
        request.META[_GIVEN_TO] = str(guest)


def note_if_given(request: SiteRequest, response: HttpResponse) -> None:
    if guest := request.META.get(_GIVEN_TO):
        keep_cookie(request, response, COOKIE, guest)


def _has_something_to_lose(guest: int) -> bool:
    return (
        Participation.objects.of(guest).finished().exists()
        or _has_answered_enough(guest)
        or Completion.objects.filter(learner=guest).exists()
        or SheetRound.objects.filter(sheet__owner=guest).exists()
    )


def _has_answered_enough(guest: int) -> bool:
    last_needed = ANSWERS_WORTH_KEEPING - 1
    return Attempt.objects.filter(learner=guest)[last_needed:].exists() and any(
        kind.objects.answered_by(guest)[last_needed:].exists()
        for kind in (ExerciseAttempt, PuzzleAttempt)
    )
