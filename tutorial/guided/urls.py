from django.urls import path

from game.table.views.playing import game
from tutorial.guided import views

app_name = "guided"
urlpatterns = [
    path("first/", views.first_hand, name="first"),
    path("first/<uuid:game_id>/", game, name="first_round"),
    path("real/", views.start_real_cards, name="real"),
    path("real/<uuid:game_id>/", game, name="real_round"),
    path("real/<uuid:game_id>/count/", views.count, name="count"),
]
