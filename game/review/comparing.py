"""Two moves side by side, with where each one's points come from."""

from dataclasses import dataclass
from typing import NamedTuple

from game.bots.analysis import Option
from game.bots.parts import Part
from game.wording.coaching import part_name


class PartRow(NamedTuple):
    name: str
    played: float
    best: float
    #: Whether the best move is ahead on points, and gains most here.
    is_cause: bool


@dataclass(frozen=True)
class SideBySide:
    played: Option
    best: Option

    @property
    def options(self) -> tuple[Option, Option]:
        return self.played, self.best

    @property
    def rows(self) -> list[PartRow]:
        played, best = self.played.parts, self.best.parts
        cause = max(Part, key=best.minus(played).of) if best.total > played.total else None
        return [
            PartRow(part_name(part), played.of(part), best.of(part), part is cause) for part in Part
        ]
