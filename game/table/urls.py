from django.urls import path

from game.table.views import actions, lobby, playing

app_name = "table"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("games/", lobby.finished_games, name="finished"),
    path("load/", lobby.load, name="load"),
    path("bots/", lobby.about_bots, name="bots"),
    path("<uuid:game_id>/", playing.game, name="game"),
    path("<uuid:game_id>/help/", actions.set_help, name="help"),
    path("<uuid:game_id>/again/", actions.again, name="again"),
    # Both are documented. Links get the second.
    path("<uuid:game_id>/discard/", actions.resign, name="resign"),
    path("<uuid:game_id>/resign/", actions.resign, name="resign"),
    path("<uuid:game_id>/story/", actions.story, name="story"),
]
