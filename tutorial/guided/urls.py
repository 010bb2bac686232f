from django.urls import path

from tutorial.guided.views import first_hand, real_cards

app_name = "guided"
urlpatterns = [
    path("first/", first_hand.opening, name="first"),
    path("first/<uuid:game_id>/", first_hand.round_page, name="first_round"),
    path("real/", real_cards.start, name="real"),
    path("real/<uuid:game_id>/", real_cards.round_page, name="real_round"),
    path("real/<uuid:game_id>/count/", real_cards.count, name="count"),
]
