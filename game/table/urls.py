from django.urls import path

from game.table.views import lobby, playing, reviewing

app_name = "table"
urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("games/", lobby.finished_games, name="finished"),
    path("load/", lobby.load, name="load"),
    path("bots/", lobby.about_bots, name="bots"),
    path("shared/<str:token>/", reviewing.shared, name="shared"),
    path("<uuid:game_id>/", playing.game, name="game"),
    path("<uuid:game_id>/help/", playing.set_help, name="help"),
    path("<uuid:game_id>/again/", playing.again, name="again"),
    path("<uuid:game_id>/discard/", playing.discard, name="discard"),
    path("<uuid:game_id>/review/", reviewing.own, name="review"),
]
