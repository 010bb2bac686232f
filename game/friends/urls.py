from django.urls import path

from game.friends.views import at_table, opening, private_link, waiting, way_back

app_name = "friends"
urlpatterns = [
    path("friend/", opening.by_link, name="new"),
    path("one-phone/", opening.on_one_phone, name="one_phone"),
    path("friend/<uuid:match_id>/", waiting.room, name="room"),
    path("friend/<uuid:match_id>/arrange/", waiting.arrange, name="arrange"),
    path("friend/<uuid:match_id>/seat/<slug:secret>/", private_link.carry, name="carry"),
    path("<uuid:game_id>/vote/", at_table.vote, name="vote"),
    path("<uuid:game_id>/talk/", at_table.say, name="talk"),
    path("<uuid:game_id>/way-back/", way_back.way_back, name="way_back"),
]
