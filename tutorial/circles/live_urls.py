"""Under `/live/`, so that a phone's copy passes them on without starting Python."""

from uuid import UUID

from django.urls import path, register_converter
from django.urls.converters import UUIDConverter

from tutorial.circles.calls import MOST_AWAITED
from tutorial.circles.views import live


class SeveralIds:
    regex = rf"{UUIDConverter.regex}(?:\+{UUIDConverter.regex}){{0,{MOST_AWAITED - 1}}}"

    def to_python(self, value: str) -> list[UUID]:
        return list(map(UUID, value.split("+")))

    def to_url(self, value: list[UUID]) -> str:
        return "+".join(map(str, value))


register_converter(SeveralIds, "ids")

app_name = "circles_live"
urlpatterns = [
    path("calls/", live.calls, name="calls"),
    path("<ids:keys>/", live.version, name="version"),
    path("<ids:keys>/here/", live.here, name="here"),
]
