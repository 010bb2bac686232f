from django.urls import path, register_converter
from django.urls.converters import StringConverter

from tutorial.evenings.log import GAME_KEY
from tutorial.evenings.models import CODE
from tutorial.evenings.views import hosting, playing, watching


class Code(StringConverter):
    regex = CODE


class GameKey(StringConverter):
    regex = GAME_KEY


register_converter(Code, "evening")
register_converter(GameKey, "game")
GAME = "<evening:evening_code>/<game:game_key>"

app_name = "evenings"
urlpatterns = [
    path("", hosting.new, name="new"),
    path("from/<uuid:circle_id>/", hosting.new, name="from_a_circle"),
    path("<uuid:evening_id>/", watching.board, name="board"),
    path("<uuid:evening_id>/host/", hosting.page, name="host"),
    path("<uuid:evening_id>/guests/", hosting.guests, name="guests"),
    path("<uuid:evening_id>/guests/<slug:guest_key>/", hosting.guest, name="guest"),
    path("<uuid:evening_id>/again/", hosting.again, name="again"),
    path("<uuid:evening_id>/remove/", hosting.remove, name="remove"),
    path("<evening:evening_code>/", watching.room, name="room"),
    path(f"{GAME}/", playing.table, name="table"),
    path(f"{GAME}/start/", playing.start, name="start"),
    path(f"{GAME}/sit/", playing.sit, name="sit"),
]
