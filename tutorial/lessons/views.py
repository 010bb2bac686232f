from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from game.rules.codes import code_of
from game.rules.ruleset import HOME
from game.serving.addresses import origin
from game.serving.chosen_rules import LEARNERS_RULES
from game.serving.errors import NotFound
from game.serving.forms import PlayerNameField
from game.serving.lanes import Lane, in_lane
from game.serving.pages import form_page, personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.table.models import Player
from game.wording.reading.text import read_number
from tutorial.lessons import search as finding
from tutorial.lessons.course import SHEET, lesson_or_404, pages
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.page import Page
from tutorial.lessons.progress import Course, keep_place

LONGEST_QUERY = 100


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return personal_page(request, "lessons/index.html", {"course": Course.of(request)})


@require_safe
def search(request: SiteRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:LONGEST_QUERY].strip()
    results = finding.search(query) if query else None
    return personal_page(request, "lessons/search.html", {"query": query, "results": results})


@in_lane(Lane.READING)
@require_safe
def lesson(request: SiteRequest, slug: str) -> HttpResponse:
    return _shown(request, lesson_or_404(slug, pages()))


@in_lane(Lane.READING)
@require_safe
def step(request: SiteRequest, slug: str, number: int = 1) -> HttpResponse:
    found = lesson_or_404(slug, pages())
    if not found.steps:
        return redirect(found.url)
    if not 1 <= number <= len(found.steps):
        return redirect(found.steps_url)
    response = _shown(request, found, number)
    keep_place(request, response, found, number)
    return response


def _shown(request: SiteRequest, lesson: Lesson, step: int | None = None) -> HttpResponse:
    page = Page(lesson, step, LEARNERS_RULES.of(request))
    content = _tried(request, page) if "try" in request.GET else page.untouched(origin(request))
    response = HttpResponse(content)
    patch_vary_headers(response, ["HX-Request", "Cookie"])
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _tried(request: SiteRequest, page: Page) -> str:
    by_number = dict(enumerate(page.lesson.blocks, 1))
    block = by_number.get(read_number(request.GET["try"]) or 0)
    if block is None or block not in page.parts:
        raise NotFound(_("This lesson has changed since you opened it. Open it again."))
    if wants_fragment(request):
        return page.render_block(block, request.GET)
    return page.render(origin(request), block, request.GET)


@require_safe
def tonight(request: SiteRequest) -> HttpResponse:
    """The sheet, for the rules that the address names, or else for home rules."""
    rules = request.GET.get("rules", code_of(HOME))
    return redirect(reverse("lessons:lesson", args=[SHEET], query={"rules": rules}))


class CardForm(forms.Form):
    name = PlayerNameField(gettext_lazy("Your name"))


@require_safe
def ready(request: SiteRequest) -> HttpResponse:
    """The card at the path's end. Its link holds only the name, so it needs no network."""
    course = Course.of(request)
    known = Player.objects.last_name_of(course.learner) if course.is_ready else None
    form = CardForm(request.GET if "name" in request.GET else {"name": known})
    name = form.cleaned_data["name"] if form.is_valid() else None
    if not course.is_ready and not name:
        return redirect("lessons:index")
    link = origin(request) + reverse("lessons:ready", query={"name": name or ""})
    context = {"course": course, "name": name, "link": link}
    return form_page(request, "lessons/ready.html", form, context)
