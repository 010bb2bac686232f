"""A learner's own data: seeing whose it is, downloading it and deleting it."""

from django.contrib.auth import logout
from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.web.pages import form_page, personal_page
from game.web.requests import SiteRequest
from tutorial.learners.export import export
from tutorial.learners.forms import DeleteForm
from tutorial.learners.models import Learner
from tutorial.lessons.progress import READING_COOKIE


@require_safe
def account(request: SiteRequest) -> HttpResponse:
    return personal_page(request, "learners/account.html", {})


@require_safe
@never_cache
def download(request: SiteRequest) -> HttpResponse:
    return JsonResponse(
        export(request.find_learner()),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="chaharbarg.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: SiteRequest) -> HttpResponse:
    form = DeleteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return form_page(request, "learners/delete.html", form)
    if learner := request.find_learner():
        Learner.objects.filter(pk=learner).delete()
    logout(request)
    response = personal_page(request, "learners/delete.html", {"is_done": True})
    response.delete_cookie(READING_COOKIE)
    return response
