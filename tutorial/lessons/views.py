from django.http import HttpResponse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.serving.addresses import origin
from game.serving.errors import NotFound
from game.serving.lanes import Lane, in_lane
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, wants_fragment
from game.wording.reading.text import read_number
from tutorial.lessons import search as finding
from tutorial.lessons.course import pages
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.page import render_block, render_page, untouched_page
from tutorial.lessons.progress import Course, is_looked_up, keep_place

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
    found = _lesson(slug)
    if "try" in request.GET:
        response = _tried(request, found)
    else:
        response = HttpResponse(untouched_page(found, origin(request)))
    patch_vary_headers(response, ["HX-Request"])
    patch_cache_control(response, private=True, no_cache=True)
    if "try" in request.GET or not is_looked_up(request, found):
        keep_place(request, response, found)
    return response


def _tried(request: SiteRequest, lesson: Lesson) -> HttpResponse:
    number = read_number(request.GET["try"]) or 0
    if not 1 <= number <= len(lesson.blocks):
        raise NotFound(_("This lesson has changed since you opened it. Open it again."))
    block = lesson.blocks[number - 1]
    if wants_fragment(request):
        return HttpResponse(render_block(lesson, block, request.GET))
    return HttpResponse(render_page(lesson, origin(request), block, request.GET))


def _lesson(slug: str) -> Lesson:
    if found := pages().get(slug):
        return found
    raise NotFound(_("There is no lesson by that name."))
