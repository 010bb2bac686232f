from django.urls import path

from tutorial.evenings.views import watching

app_name = "evenings_live"
urlpatterns = [
    path("<uuid:evening_id>/", watching.version, name="version"),
    path("<uuid:evening_id>/here/", watching.here, name="here"),
]
