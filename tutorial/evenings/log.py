"""The entries of an evening's log. All else about an evening is replayed from them.

Entries are only ever added, so two copies of a log are merged by taking those of both.
"""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple
from uuid import UUID

from game.referee.totals_form import MOST_POINTS
from game.serving.data_files import Data, flag, number, require, text
from game.serving.forms import MOST_PLAYERS
from game.wording.reading.names import LONGEST_STORED_NAME

FEWEST_GUESTS, MOST_GUESTS = 3, 32
#: With those who have left.
MOST_NAMES = 2 * MOST_GUESTS
MOST_STAGES = 99
#: Of a guest, a team or an entry. They are random, so that two phones never make the same one.
KEY = "[0-9a-f]{8}"
GAME_KEY = f"[0-9]{{1,2}}-{KEY}-{KEY}"


class Guest(NamedTuple):
    key: str
    name: str
    #: In singles, each guest is a team.
    team: str
    has_left: bool = False


class Pairing(NamedTuple):
    table: int
    #: This team deals first.
    first: str
    second: str


@dataclass(frozen=True)
class Listed:
    """These guests have come, or are now as it says."""

    guests: Sequence[Guest]


@dataclass(frozen=True)
class Drawn:
    """A stage begins, or gets more tables."""

    stage: int
    pairings: Sequence[Pairing]
    #: The teams that have a bye. None where it only adds tables.
    resting: Sequence[str] | None = None
    #: Pairs that have met, and have nobody new to play. Their games are not recorded.
    for_fun: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Opened:
    """A game is being played as a match on the site."""

    game: str
    match: str
    #: Which of the game's seats is the match's first.
    first_seat: int = 0


@dataclass(frozen=True)
class Scored:
    game: str
    #: By side. Empty if only the winner was given, or nothing has been played.
    totals: Sequence[int] = ()
    #: None while it goes on.
    winner: int | None = None
    #: The sheet or match that it comes from. None if the host gave it.
    source: str | None = None

    @property
    def outcome(self) -> tuple[int | None, list[int]]:
        """What it says, whoever said it."""
        return self.winner, list(self.totals)


@dataclass(frozen=True)
class Planned:
    """How long everyone plays everyone."""

    #: None for as many as it takes.
    stages: int | None = None
    is_stopped: bool = False


Event = Listed | Drawn | Opened | Scored | Planned


def written(event: Event) -> Data:
    return {"kind": type(event).__name__.lower(), **asdict(event)}


def read(stated: Data) -> Event:
    """It believes nothing, and raises any of `MISSHAPEN`."""
    match stated["kind"]:
        case "listed":
            return Listed([_guest(*each) for each in _few(stated["guests"])])
        case "drawn":
            pairings = [_pairing(*each) for each in _few(stated["pairings"])]
            resting = stated["resting"] and list(map(key, _few(stated["resting"])))
            for_fun = [(key(one), key(other)) for one, other in _few(stated["for_fun"])]
            return Drawn(number(stated["stage"], MOST_STAGES), pairings, resting, for_fun)
        case "opened":
            seat = number(stated["first_seat"], MOST_PLAYERS - 1)
            return Opened(key(stated["game"], GAME_KEY), UUID(stated["match"]).hex, seat)
        case "scored":
            totals = [number(each, MOST_POINTS) for each in stated["totals"]]
            require(len(totals) in (0, 2))
            winner, source = _number_or_none(stated["winner"], 1), stated["source"]
            source = None if source is None else UUID(source).hex
            return Scored(key(stated["game"], GAME_KEY), totals, winner, source)
        case "planned":
            stages = _number_or_none(stated["stages"], MOST_STAGES)
            return Planned(stages, flag(stated["is_stopped"]))
    raise ValueError("misshapen")


def key(stated: Any, pattern: str = KEY) -> str:
    require(re.fullmatch(pattern, stated))
    return str(stated)


def _few(stated: Any) -> Sequence[Any]:
    require(type(stated) is list and len(stated) <= MOST_NAMES)
    return list(stated)


def _number_or_none(stated: Any, most: int) -> int | None:
    return None if stated is None else number(stated, most)


def _guest(own_key: Any, name: Any, team: Any, has_left: Any) -> Guest:
    return Guest(key(own_key), text(name, LONGEST_STORED_NAME), key(team), flag(has_left))


def _pairing(table: Any, first: Any, second: Any) -> Pairing:
    require(first != second)
    return Pairing(number(table, MOST_NAMES), key(first), key(second))
