from django.urls import path

from game.review.views import board, rounds

app_name = "review"
urlpatterns = [
    path("play/shared/<str:token>/", rounds.shared, name="shared"),
    path("play/<uuid:game_id>/review/", rounds.own, name="own"),
    path("play/<uuid:game_id>/review/<int:first_seat>/", rounds.own, name="of_seat"),
    path("analysis/", board.set_up, name="set_up"),
    path("analysis/<str:code>/", board.analysis, name="analysis"),
]
