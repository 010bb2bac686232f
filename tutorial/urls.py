from django.conf.urls.i18n import i18n_patterns
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path

from tutorial.lessons.views import search
from tutorial.phone.views import offline
from tutorial.site import views
from tutorial.site.sitemaps import Pages

urlpatterns = [
    path("health/", views.health, name="health"),
    path("robots.txt", views.robots, name="robots"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": Pages}}, name="sitemap"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("live/", include("game.table.live_urls")),
    path("live/circles/", include("tutorial.circles.live_urls")),
    path("live/evenings/", include("tutorial.evenings.live_urls")),
    path("phone/", include("tutorial.phone.urls")),
    *i18n_patterns(
        path("lessons/", include("tutorial.lessons.urls")),
        path("exercises/", include("tutorial.exercises.urls")),
        path("puzzles/", include("tutorial.puzzles.urls")),
        path("play/", include("game.table.urls")),
        path("play/", include("game.friends.urls")),
        path("", include("game.review.urls")),
        path("play/", include("tutorial.guided.urls")),
        path("", include("game.referee.urls")),
        path("", include("tutorial.insights.urls")),
        path("circles/", include("tutorial.circles.urls")),
        path("evenings/", include("tutorial.evenings.urls")),
        path("", include("tutorial.learners.urls")),
        path("search/", search, name="search"),
        path("settings/", views.preferences, name="settings"),
        path("offline/", offline, name="offline"),
        path("manifest.webmanifest", views.manifest, name="manifest"),
        prefix_default_language=False,
    ),
]

handler400 = "game.serving.errors.bad_request"
handler403 = "game.serving.errors.forbidden"
handler404 = "game.serving.errors.not_found"
handler500 = "game.serving.errors.server_error"
