import re

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.cache import get_conditional_response, patch_cache_control, patch_vary_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from game.language.reading import read_number
from game.web.addresses import origin
from game.web.errors import Missing
from game.web.pages import keep_cookie, personal_page
from game.web.requests import SiteRequest, comes_from_this_site, wants_fragment
from tutorial.lessons import search as finding
from tutorial.lessons.course import pages
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import Completion
from tutorial.lessons.page import neighbours, render_block, render_page, untouched_page
from tutorial.lessons.progress import READING_COOKIE, Course

LONGEST_QUERY = 100


@require_safe
def index(request: SiteRequest) -> HttpResponse:
    return personal_page(request, "lessons/index.html", {"course": Course.of(request)})


@require_safe
def search(request: SiteRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:LONGEST_QUERY].strip()
    context = {"query": query, "results": finding.search(query) if query else []}
    return personal_page(request, "lessons/search.html", context)


@require_safe
def lesson(request: SiteRequest, slug: str) -> HttpResponse:
    found = _lesson(slug)
    response = _tried(request, found) if "try" in request.GET else _untouched(request, found)
    patch_vary_headers(response, ["HX-Request", "Accept-Encoding"])
    patch_cache_control(response, private=True, no_cache=True)
    if found.number and request.COOKIES.get(READING_COOKIE) != slug:
        keep_cookie(request, response, READING_COOKIE, slug)
    return response


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def done(request: SiteRequest, slug: str) -> HttpResponse:
    """A cached lesson can carry no token, so the POST is guarded by its Origin instead."""
    found = _lesson(slug)
    if request.method != "POST":
        if not wants_fragment(request):
            return redirect(found.url)
        is_done = Completion.objects.filter(learner=request.find_learner(), lesson=slug).exists()
        return personal_page(request, "lessons/_done.html", {"is_done": is_done})
    if not comes_from_this_site(request):
        raise PermissionDenied(_("A lesson can be marked done only from its own page."))
    Completion.objects.get_or_create(learner_id=request.ensure_learner(), lesson=slug)
    following = neighbours(found)[1]
    return redirect(following.url if following else "learners:progress")


def _untouched(request: SiteRequest, lesson: Lesson) -> HttpResponse:
    page = untouched_page(lesson, origin(request))
    accepted = re.findall(r"\w+", request.headers.get("Accept-Encoding", ""))
    if encoding := next((each for each in page.compressed if each in accepted), None):
        response = HttpResponse(page.compressed[encoding], headers={"Content-Encoding": encoding})
    else:
        response = HttpResponse(page.html)
    response["ETag"] = page.etag
    return get_conditional_response(request, etag=page.etag, response=response) or response


def _tried(request: SiteRequest, lesson: Lesson) -> HttpResponse:
    number = read_number(request.GET["try"]) or 0
    if not 1 <= number <= len(lesson.blocks):
        raise Missing(_("This lesson has changed since you opened it. Open it again."))
    block = lesson.blocks[number - 1]
    if wants_fragment(request):
        return HttpResponse(render_block(lesson, block, request.GET))
    return HttpResponse(render_page(lesson, origin(request), block, request.GET))


def _lesson(slug: str) -> Lesson:
    if found := pages().get(slug):
        return found
    raise Missing(_("There is no lesson by that name."))
