import hashlib
import json

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from game.web.addresses import context_for, origin
from game.web.pages import personal_page
from tutorial.lessons.course import pages
from tutorial.lessons.page import assets_of, untouched_page


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 while the database answers, and 503 when it does not."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    return render(request, "site/robots.txt", {"origin": origin(request)}, "text/plain")


@require_safe
def preferences(request: HttpRequest) -> HttpResponse:
    return personal_page(request, "site/preferences.html", {})


@require_safe
@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    """Kept by the service worker, so it is rendered with no request and nothing of a learner's."""
    context = {"lessons": pages().values(), **context_for(origin(request), request.path)}
    return HttpResponse(render_to_string("site/offline.html", context))


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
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
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#faf5ea",
        "theme_color": "#0c5558",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes whenever a kept page does, which is what makes browsers replace them."""
    language = request.GET.get("language")
    if language not in dict(settings.LANGUAGES):
        language = settings.LANGUAGE_CODE
    with translation.override(language):
        rendered = {each.url: untouched_page(each, origin(request)) for each in pages().values()}
        release = hashlib.sha256(b"".join(page.html for page in rendered.values())).hexdigest()
        kept = {
            "language": language,
            "release": release[:12],
            "lessons": list(rendered),
            "offline": reverse("offline"),
            "assets": sorted({asset for page in rendered.values() for asset in assets_of(page)}),
        }
    return render(request, "site/service_worker.js", {"kept": json.dumps(kept)}, "text/javascript")
