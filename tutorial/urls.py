from django.urls import include, path

urlpatterns = [
    path("", include("tutorial.learners.urls")),
    path("lessons/", include("tutorial.lessons.urls")),
    path("exercises/", include("tutorial.exercises.urls")),
    path("play/", include("game.table.urls")),
]

handler400 = "game.web.errors.bad_request"
handler403 = "game.web.errors.forbidden"
handler404 = "game.web.errors.not_found"
handler500 = "game.web.errors.server_error"
