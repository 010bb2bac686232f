from django.urls import path

from tutorial.puzzles.views import answering, choosing

app_name = "puzzles"
urlpatterns = [
    path("", choosing.next_puzzle, name="next"),
    path("daily/", choosing.daily, name="daily"),
    path("themes/", choosing.themes, name="themes"),
    path("themes/<slug:slug>/", choosing.next_of_theme, name="theme"),
    path("own/", choosing.next_own, name="own"),
    path("p/<str:code>/", answering.puzzle, name="puzzle"),
]
