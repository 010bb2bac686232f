"""The site's addresses, and two bare views behind the same middleware to compare them with."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils import timezone

from game.serving.models import Usage
from tutorial import urls


def bare(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        Usage.objects.create(key=secrets.token_hex(), ends=timezone.now())
    return HttpResponse("ok")


urlpatterns = [path("bare/", bare), *urls.urlpatterns]
