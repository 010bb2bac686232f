"""What each level of bot loses in a two-player round, as `game.arena.landmarks` measured it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_name("landmarks.json")


@dataclass(frozen=True)
class Landmark:
    level: str
    #: A round's mean cost, and its variance over that mean.
    cost: float
    dispersion: float
    #: Points a round, in all and on each theme.
    lost: float
    by_theme: Mapping[str, float]


@cache
def landmarks() -> tuple[Landmark, ...]:
    """The weakest level first."""
    levels = json.loads(FILE.read_text("utf-8"))["levels"]
    return tuple(Landmark(level, **figures) for level, figures in levels.items())
