"""What a view tells the server: its kind of work, which is kept from the others, and its size."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, ResolverMatch, resolve
from django.utils.translation import get_language_from_path, override

V = TypeVar("V", bound=Callable[..., object])


class Lane(StrEnum):
    #: Needs neither the database nor the bots, so it never queues behind what does.
    READING = "reading"
    HEALTH = "health"
    #: May wait for the bots.
    PLAYING = "playing"
    #: Analyses. It can wait, and must take no thread from a game.
    REVIEWING = "reviewing"
    THE_REST = "the rest"


def in_lane(lane: Lane) -> Callable[[V], V]:
    def declare(view: V) -> V:
        vars(view)["lane"] = lane
        return view

    return declare


def lane_of(view: Callable[..., object] | None) -> Lane:
    return getattr(view, "lane", Lane.THE_REST)


def takes_megabytes(most: int) -> Callable[[V], V]:
    def declare(view: V) -> V:
        vars(view)["most_bytes"] = most * 2**20
        return view

    return declare


def most_bytes_for(view: Callable[..., object] | None) -> int:
    """In a request's body."""
    return getattr(view, "most_bytes", 0) + (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)


def view_of(request: HttpRequest) -> Callable[..., object] | None:
    """Before Django has looked for it."""
    match = resolved(request.path_info)
    return match.func if match else None


def resolved(path: str) -> ResolverMatch | None:
    try:
        with override(language_of(path)):
            return resolve(path)
    except Resolver404:
        return None


def language_of(path: str) -> str:
    return get_language_from_path(path) or settings.LANGUAGE_CODE
