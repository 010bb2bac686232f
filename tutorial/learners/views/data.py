"""A learner's own data: seeing whose it is, downloading it, loading it and deleting it."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.serving import limits
from game.serving.batches import one_at_a_time
from game.serving.errors import TryLater
from game.serving.lanes import takes_megabytes
from game.serving.pages import REFUSED, STALE, TOO_MANY, form_page, personal_page
from game.serving.requests import SiteRequest
from game.wording.names import isolated
from game.wording.numbers import digits
from game.wording.sentences import say
from tutorial.insights.today.practice import Practice
from tutorial.learners.forms import DeleteForm, LoadForm
from tutorial.learners.loading import MOST_REFUSALS_NAMED, Loading, read_file
from tutorial.learners.merge_notice import MERGES
from tutorial.learners.middleware import GUEST_COOKIE
from tutorial.learners.models import Learner
from tutorial.learners.personal_data import erase, export
from tutorial.lessons.progress import READING_COOKIE

#: Each chunk is compressed and sent by itself, which for a single row would be wasteful.
CHUNK_BYTES = 32_000
MOST_MEGABYTES_IN_A_FILE = 30


@takes_megabytes(MOST_MEGABYTES_IN_A_FILE)
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: SiteRequest) -> HttpResponse:
    return _load(request) if request.method == "POST" else _account_page(request)


def _load(request: SiteRequest) -> HttpResponse:
    form = LoadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _account_page(request, form=form)
    if form.cleaned_data["whose"] != _whose(request):
        refusal = _(
            "Nothing was loaded, because you have signed in or out since you opened this page."
        )
        return _account_page(request, refusal)
    if not limits.FILES.allows(limits.address_of(request)):
        too_many = _("{most} files were just loaded from your network. Wait a quarter of an hour.")
        raise TryLater(say(too_many, most=limits.FILES.most), TOO_MANY)
    # A large file takes several times its size in memory.
    with one_at_a_time("loading"):
        try:
            file = read_file(form.cleaned_data["file"])
        except ValidationError as error:
            form.add_error("file", error)
            return _account_page(request, form=form)
        loading = Loading(request.ensure_learner(), file)
        loading.run()
    if added := [f"{title} ({digits(count)})" for title, count in loading.added.items()]:
        messages.success(request, say(_("Added from the file: {things}."), things=added))
    elif loading.refusals:
        messages.info(request, _("Nothing new was added."))
    else:
        messages.success(request, _("That file holds nothing that you do not have here."))
    for caveat in loading.caveats:
        messages.info(request, caveat)
    if not loading.refusals:
        return redirect("learners:account")
    unnamed = max(len(loading.refusals) - MOST_REFUSALS_NAMED, 0)
    left_out = loading.refusals[:MOST_REFUSALS_NAMED]
    return _account_page(request, left_out=left_out, more_left_out=unnamed)


@require_safe
@never_cache
def download(request: SiteRequest) -> HttpResponse | StreamingHttpResponse:
    """A link names whose data its page offered, since a session may end while the page is open."""
    learner, here = request.find_learner(), _whose(request)
    meant = request.GET.get("whose")
    if meant not in (None, here, DeleteForm.GUEST):
        refusal = _("You are no longer signed in to that account. Sign in to download its data.")
        return _account_page(request, refusal)
    if learner is None and (meant or settings.SESSION_COOKIE_NAME in request.COOKIES):
        refusal = _("Nothing is stored for you as a guest. If you have an account, sign in first.")
        return _account_page(request, refusal)
    chunks = _in_chunks(export(learner))
    return StreamingHttpResponse(
        # The first is made at once, so that a small download which fails still gets our page.
        chain([next(chunks)], chunks),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="chaharbarg.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: SiteRequest) -> HttpResponse:
    here = _whose(request)
    form = DeleteForm(request.POST if request.method == "POST" else None, initial={"whose": here})
    if form.has_error("whose"):
        raise BadRequest
    if not form.is_valid():
        return form_page(request, "learners/delete.html", form)
    learner, meant = request.find_learner(), form.cleaned_data["whose"]
    if meant != here or learner is None:
        context = {"form": DeleteForm(initial={"whose": here}), "refusal": _why_not(meant, here)}
        return personal_page(request, "learners/delete.html", context, status=STALE)
    erase(learner)
    logout(request)
    MERGES.forget(request.COOKIES.get(GUEST_COOKIE))
    if here == DeleteForm.GUEST:
        messages.success(request, _("All that you did here as a guest has been deleted."))
    else:
        done = _("The account “%(name)s” and all its data have been deleted.")
        messages.success(request, done % {"name": isolated(here)})
    response = redirect("home")
    response.delete_cookie(READING_COOKIE)
    Practice.forget(response)
    return response


def _account_page(request: SiteRequest, refusal: str = "", **outcome: Any) -> HttpResponse:
    whose = _whose(request)
    context: dict[str, Any] = {
        "refusal": refusal,
        "whose": whose,
        "form": LoadForm(initial={"whose": whose}),
        "most_megabytes": MOST_MEGABYTES_IN_A_FILE,
    }
    status = STALE if refusal else REFUSED if outcome else 200
    return personal_page(request, "learners/account.html", context | outcome, status=status)


def _in_chunks(pieces: Iterator[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def _whose(request: SiteRequest) -> str:
    return request.user.name if isinstance(request.user, Learner) else DeleteForm.GUEST


def _why_not(meant: str, here: str) -> str:
    if meant == here:
        return _("Nothing is stored for you as a guest. To delete an account, sign in first.")
    if meant == DeleteForm.GUEST:
        return _("Nothing was deleted, because you have signed in since you opened this page.")
    if Learner.objects.named(meant).exists():
        why = _("Nothing was deleted, because you are no longer signed in as “%(name)s”.")
    else:
        why = _("The account “%(name)s” has been deleted already.")
    return why % {"name": isolated(meant)}
