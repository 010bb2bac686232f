"""A view says what kind of work it does, so that a server can keep each kind from the others."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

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


def lane_of(view: Callable[..., object]) -> Lane:
    return getattr(view, "lane", Lane.THE_REST)
