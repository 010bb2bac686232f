"""Another site, which has `game` and nothing of `tutorial`. Run, it plays and prints each page."""

import re
import sys
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.http import HttpResponse
from django.test import Client
from django.urls import include, path

TEMPLATES = Path(__file__).parents[2] / "templates"
BASE = "{% block head %}{% endblock %}{% block content %}{% endblock %}"
APPS = ("wording", "drawing", "serving", "table", "friends", "review", "referee")
urlpatterns = []


def one_learner(get_response):
    def handle(request):
        request.find_learner = request.ensure_learner = lambda: 1
        return get_response(request)

    return handle


def set_up():
    engine = {
        "loaders": [
            (
                "template_partials.loader.Loader",
                [
                    ("django.template.loaders.locmem.Loader", {"base.html": BASE}),
                    ("django.template.loaders.filesystem.Loader", [TEMPLATES]),
                ],
            )
        ],
        "context_processors": ["django.template.context_processors.request"],
        "builtins": [
            "django.templatetags.i18n",
            "django.templatetags.static",
            "template_partials.templatetags.partials",
            "game.drawing.templatetags.cards",
            "game.wording.templatetags.words",
        ],
    }
    settings.configure(
        SECRET_KEY="of a test",
        ALLOWED_HOSTS=["testserver"],
        PUBLIC_URL="",
        PROXIES=0,
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        INSTALLED_APPS=[
            *(f"game.{app}" for app in APPS),
            *("django.contrib.auth", "django.contrib.contenttypes"),
        ],
        MIDDLEWARE=[f"{__name__}.one_learner"],
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "OPTIONS": engine}
        ],
        TABLE_MODES={
            "bots": "game.table.modes.Mode",
            "link": "game.friends.modes.ByLink",
            "one phone": "game.friends.modes.OnOnePhone",
        },
        SEARCHER="game.serving.searching.directly",
        AFTER_ASSESSING=f"{__name__}.nothing",
        AFTER_A_RESULT=f"{__name__}.nothing",
    )
    django.setup()
    call_command("migrate", verbosity=0)
    django.apps.apps.get_model("auth.User").objects.create(pk=1)
    urlpatterns.extend(
        [
            *(path("play/", include(f"game.{app}.urls")) for app in ("table", "friends")),
            *(path("", include(f"game.{app}.urls")) for app in ("review", "referee")),
            path("live/", include("game.table.live_urls")),
            path("settings/", lambda request: HttpResponse(), name="settings"),
        ]
    )


def nothing(*arguments):
    pass


def play():
    from game.table.models import Participation
    from game.table.seats import Seat

    client = Client()

    def visit(address, form=None):
        send = client.get if form is None else client.post
        reply = send(address, form, follow=True)
        print(reply.status_code, re.sub("[0-9a-f-]{36}", "<id>", reply.request["PATH_INFO"]))
        return reply.request["PATH_INFO"]

    visit("/play/")
    game = visit("/play/", {"players": 2, "level": "beginner", "rules": "online"})
    while not (seat := Seat(Participation.objects.get())).state.is_over:
        move = seat.view().legal_moves()[0]
        client.post(game, {"turn": seat.turn, "card": move.card, "take": list(move.taken)})
    for address in (game, f"{game}review/?summary=1", f"{game}review/?move=1", "/referee/"):
        visit(address)
    visit("/play/one-phone/", {"players": 2, "rules": "online"})
    visit("/play/friend/", {"players": 2, "rules": "online"})


if __name__ == "__main__":
    sys.modules["tutorial"] = None
    set_up()
    play()
