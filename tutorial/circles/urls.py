from django.urls import path

from tutorial.circles.views import circle, joining, keeping, playing

app_name = "circles"
urlpatterns = [
    path("", joining.index, name="index"),
    path("new/", joining.new, name="new"),
    path("join/<slug:secret>/", joining.join, name="join"),
    path("from/<uuid:game_id>/", joining.from_a_game, name="from_a_game"),
    path("<uuid:circle_id>/", circle.page, name="circle"),
    path("<uuid:circle_id>/results/", circle.latest_results, name="results"),
    path("<uuid:circle_id>/people/<int:number>/", keeping.member, name="member"),
    path("<uuid:circle_id>/admit/", keeping.admit, name="admit"),
    path("<uuid:circle_id>/add/", keeping.add_names, name="add"),
    path("<uuid:circle_id>/settings/", keeping.settings, name="settings"),
    path("<uuid:circle_id>/leave/", keeping.leave, name="leave"),
    path("<uuid:circle_id>/play/", playing.play, name="play"),
    path("<uuid:circle_id>/together/", playing.together, name="together"),
    path("<uuid:circle_id>/watch/<uuid:match_id>/", playing.watch, name="watch"),
]
