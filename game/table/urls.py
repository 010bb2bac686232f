from django.urls import path

from game.table.views import around, lobby, playing

app_name = "table"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("games/", lobby.finished_games, name="finished"),
    path("load/", lobby.load, name="load"),
    path("bots/", lobby.about_bots, name="bots"),
    path("<uuid:game_id>/", playing.game, name="game"),
    path("<uuid:game_id>/help/", around.set_help, name="help"),
    path("<uuid:game_id>/again/", around.again, name="again"),
    # Both are documented. Links get the second.
    path("<uuid:game_id>/discard/", around.resign, name="resign"),
    path("<uuid:game_id>/resign/", around.resign, name="resign"),
    path("<uuid:game_id>/story/", around.story, name="story"),
]
