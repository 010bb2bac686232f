import json
import re
from time import time

from csp.constants import SELF
from csp.decorators import csp_replace
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from game.serving import chosen_rules
from game.serving.addresses import origin
from game.serving.data_files import MISSHAPEN, Impossible
from game.serving.lanes import Lane, in_lane, takes_megabytes
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, comes_from_this_site
from tutorial.learners import reminder
from tutorial.learners.loading import MOST_REFUSALS_NAMED
from tutorial.learners.personal_data import as_json
from tutorial.lessons.progress import READING_COOKIE
from tutorial.phone import receiving, release, syncing
from tutorial.phone.models import Copy, Tracked
from tutorial.site.offline import offline_page

MOST_MEGABYTES_IN_A_MESSAGE = 2
#: A copy starts with the browser's own.
HANDED_OVER = (READING_COOKIE, chosen_rules.COOKIE, reminder.COOKIE)
A_YEAR = 365 * 24 * 60 * 60


@in_lane(Lane.READING)
@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(no_cache=True)
@vary_on_headers("Accept")
def offline(request: SiteRequest) -> HttpResponse:
    """Where the site is kept and removed. The lessons' worker gets its stand-in page here."""
    if settings.IS_ON_A_PHONE:
        return _kept(request)
    if "text/html" in request.headers.get("Accept", "") or request.method == "POST":
        return personal_page(request, "phone/keep.html", {"release": release.current()})
    return HttpResponse(offline_page(origin(request)))


def _kept(request: SiteRequest) -> HttpResponse:
    if "discard" in request.POST:
        syncing.clear()
        return redirect("home")
    refused = Tracked.objects.exclude(refusal="").values_list("refusal", flat=True)
    context = {
        "copy": Copy.here(),
        "is_removed": "remove" in request.POST,
        "refusals": refused[:MOST_REFUSALS_NAMED],
    }
    return personal_page(request, "phone/kept.html", context)


@in_lane(Lane.READING)
@require_safe
@cache_control(no_cache=True)
@csp_replace({"script-src": [SELF, "'wasm-unsafe-eval'"]})
def worker(request: HttpRequest) -> HttpResponse:
    """Browsers ask for it now and then, and install a release when it has changed."""
    if (offered := release.current()) is None:
        raise Http404
    headers = {"Service-Worker-Allowed": "/"}
    return HttpResponse(offered.worker, content_type="text/javascript", headers=headers)


@in_lane(Lane.READING)
@require_safe
@vary_on_headers("Accept-Encoding")
def file(request: HttpRequest, name: str) -> HttpResponse:
    if not re.fullmatch(r"[0-9a-f]{32}(\.js)?", name):
        raise Http404
    try:
        content, headers = release.file_named(name).read_bytes(), {"Content-Encoding": "br"}
    except FileNotFoundError:
        raise Http404 from None
    if "br" not in request.headers.get("Accept-Encoding", ""):
        # Imported here, since the phone has no Brotli.
        from brotli import decompress

        content, headers = decompress(content), {}
    headers |= {"Cache-Control": f"max-age={A_YEAR}, public, immutable", "ETag": f'W/"{name}"'}
    kind = "text/javascript" if name.endswith(".js") else "application/octet-stream"
    return HttpResponse(content, content_type=kind, headers=headers)


@takes_megabytes(MOST_MEGABYTES_IN_A_MESSAGE)
@csrf_exempt
@require_POST
@never_cache
def sync(request: SiteRequest) -> HttpResponse:
    """A service worker cannot read the token's cookie, so the POST is guarded by its Origin."""
    if not comes_from_this_site(request):
        raise PermissionDenied
    language = request.GET.get("language", "")
    with translation.override(
        language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    ):
        try:
            message = receiving.read_message(json.load(request))
        except Impossible as impossible:
            return JsonResponse({"refusal": impossible.args[0]}, status=413)
        except (*MISSHAPEN, RecursionError):
            return JsonResponse({"refusal": _("It arrived damaged.")}, status=400)
        reply = receiving.reply_to(request, message)
    get_token(request)
    cookies = {name: request.COOKIES[name] for name in HANDED_OVER if name in request.COOKIES}
    cookies[settings.CSRF_COOKIE_NAME] = request.META["CSRF_COOKIE"]
    reply |= {"cookies": cookies, "now": round(time() * 1000)}
    return HttpResponse(as_json(reply), content_type="application/json")
