"""They say nothing in words, so they have no address for each language."""

from django.urls import path

from game.table.views import live

urlpatterns = [
    path("<uuid:match_id>/", live.version, name="live"),
    path("<uuid:match_id>/here/", live.here, name="here"),
]
