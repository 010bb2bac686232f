"""The chance of winning through a round, as places in a box of 100 by 100."""

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from game.review.summary import RoundSummary, TurningPoint
from game.rules.ruleset import HAND_SIZE

#: How much of the way to the next move a move's own effect takes.
OWN_SHARE = 0.4
#: The box on a small phone, and how far apart two things to tap must be there, in pixels.
WIDTH, HEIGHT, FINGER = 260, 130, 36


class Spot(NamedTuple):
    x: float
    y: float

    def is_within_a_finger_of(self, other: "Spot") -> bool:
        return hypot((self.x - other.x) * WIDTH, (self.y - other.y) * HEIGHT) / 100 < FINGER


class Marker(NamedTuple):
    point: TurningPoint
    spot: Spot


@dataclass(frozen=True)
class WinChart:
    summary: RoundSummary
    #: Time runs the way that the page is read.
    is_right_to_left: bool
    #: The number of the move that the page shows.
    number: int | None = None

    @property
    def line(self) -> str:
        moves = self.summary.results.moves
        spots = []
        for made, move in enumerate(moves):
            spots += [self._spot(made, move.win), self._spot(made + OWN_SHARE, move.win_after)]
        spots.append(self._spot(len(moves), self.summary.final_chance))
        return " ".join(f"{x},{y}" for x, y in spots)

    @property
    def area(self) -> str:
        start, end = self._spot(0, 0), self._spot(len(self.summary.results.moves), 0)
        return f"{start.x},{start.y} {self.line} {end.x},{end.y}"

    @property
    def deal_lines(self) -> list[float]:
        starts = range(HAND_SIZE, len(self.summary.results.moves), HAND_SIZE)
        return [self._spot(made, 0).x for made in starts]

    @property
    def here(self) -> Spot | None:
        return self._spot(self.number - 1, 0) if self.number else None

    @property
    def markers(self) -> list[Marker]:
        """Of two that a finger could not tell apart, the lesser is left to the list."""
        markers: list[Marker] = []
        for point in self.summary.turning_points:
            spot = self._spot(point.number - 1 + OWN_SHARE * bool(point.mistake), point.after)
            if not any(spot.is_within_a_finger_of(other.spot) for other in markers):
                markers.append(Marker(point, spot))
        return sorted(markers, key=lambda marker: marker.point.number)

    def _spot(self, moves_made: float, chance: float) -> Spot:
        along = 100 * moves_made / len(self.summary.results.moves)
        x = 100 - along if self.is_right_to_left else along
        return Spot(round(x, 1), round(100 - 100 * chance, 1))
