import json

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page, require_http_methods, require_safe
from rjsmin import jsmin

from game.serving.addresses import origin
from game.serving.lanes import Lane, in_lane
from game.serving.middleware import SIGNATURE
from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, comes_from_this_site
from tutorial.learners.home_screen import is_safaris_engine, start_address
from tutorial.site.health import Checkup
from tutorial.site.offline import shelves
from tutorial.site.preferences import GO_BACK, SWITCH, PreferencesForm, chosen, defaults, save

_checkup = Checkup()


@in_lane(Lane.HEALTH)
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 while the database can be read and written, and 503 when it cannot."""
    _checkup.run()
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "site/robots.txt", {"origin": origin(request)}, "text/plain")


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    """A lesson can switch the print but carries no token, so the POST is guarded by its Origin."""
    if request.method == "POST":
        return _save_preferences(request)
    form = PreferencesForm(initial=defaults() | chosen(request))
    return personal_page(request, "site/preferences.html", {"form": form})


def _save_preferences(request: HttpRequest) -> HttpResponse:
    if not comes_from_this_site(request):
        raise PermissionDenied(_("Settings can be changed only from this site."))
    response = HttpResponse(status=204)
    if request.accepts("text/html"):
        response = _back_from_saving(request)
        # Without a script, nothing else keeps Back from showing a lesson frozen in its old look.
        response["Clear-Site-Data"] = '"cache"'
    save(request, response)
    return response


def _back_from_saving(request: HttpRequest) -> HttpResponse:
    came_from = request.headers.get("Referer", "")
    if request.POST.keys() & {SWITCH, GO_BACK} and came_from.startswith(f"{origin(request)}/"):
        return HttpResponseRedirect(came_from)
    messages.success(request, _("Your settings are saved."))
    return redirect("settings")


@require_safe
def manifest(request: SiteRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "id": "/",
        "name": _("Chahar Barg"),
        "lang": translation.get_language(),
        "start_url": start_address(request),
        "scope": "/",
        "display": "standalone",
        "background_color": "#faf5ea",
        "theme_color": "#0c5558",
        "icons": icons,
    }
    response = JsonResponse(described, content_type="application/manifest+json")
    if is_safaris_engine(request):
        patch_cache_control(response, private=True, no_cache=True)
    else:
        patch_cache_control(response, private=True, max_age=24 * 60 * 60)
    return response


@require_safe
@cache_control(no_cache=True)
@conditional_page
def service_worker(request: HttpRequest) -> HttpResponse:
    """One worker for both languages. Its text changes whenever a stored page does."""
    context = {
        "shelves": json.dumps(shelves(origin(request))),
        "signature": json.dumps(SIGNATURE),
        "static_url": settings.STATIC_URL,
    }
    script = render_to_string("site/service_worker.js", context)
    return HttpResponse(jsmin(script), content_type="text/javascript")
