from django.urls import path

from game.table import views

app_name = "table"
urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("<uuid:game_id>/", views.game, name="game"),
    path("<uuid:game_id>/again/", views.again, name="again"),
]
