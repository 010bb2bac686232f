"""What a learner's first attempts say about each skill. Plain values."""

from dataclasses import dataclass, field
from enum import IntEnum

from tutorial.exercises.kinds.kind import Difficulty

#: A right answer climbs one step and a wrong one falls four, so that guessing cannot climb.
FALL = 4
FAMILIAR, SKILLED, MASTERED = 4, 8, 14
#: The highest step outside mixed practice.
ANNOUNCED_CAP = 10
#: A slip is suspected until this many questions that expose it are answered rightly.
SUSPICION = 2


class Level(IntEnum):
    UNTRIED = 0
    LEARNING = 1
    FAMILIAR = 2
    SKILLED = 3
    MASTERED = 4


@dataclass(frozen=True)
class Evidence:
    right: bool
    hinted: bool
    difficulty: int
    mixed: bool
    exposed: list[str]
    slips: list[str]


@dataclass
class Skill:
    steps: int = 0
    answered: int = 0
    probed: list[str] = field(default_factory=list)
    suspected: dict[str, int] = field(default_factory=dict)

    @property
    def level(self) -> Level:
        if not self.answered:
            return Level.UNTRIED
        return Level(1 + sum(self.steps >= step for step in (FAMILIAR, SKILLED, MASTERED)))

    @property
    def difficulty(self) -> Difficulty:
        return Difficulty(1 + sum(self.steps >= step for step in (FAMILIAR, SKILLED)))

    @property
    def is_mastered(self) -> bool:
        return self.steps >= MASTERED

    @property
    def waits_for_mixed_practice(self) -> bool:
        return ANNOUNCED_CAP <= self.steps < MASTERED

    def joined(self, other: "Skill") -> "Skill":
        """The higher step, and all that either has shown. Its answers are left to be counted."""
        return Skill(
            steps=max(self.steps, other.steps),
            probed=sorted({*self.probed, *other.probed}),
            suspected=self.suspected | other.suspected,
        )

    def suspect(self, slips: list[str]) -> None:
        self.suspected = self.suspected | dict.fromkeys(slips, SUSPICION)

    def note(self, outcome: Evidence) -> None:
        self.answered += 1
        self.probed = sorted({*self.probed, *outcome.exposed})
        if not outcome.right:
            self.steps = max(0, self.steps - FALL)
            self.suspect(outcome.slips)
        elif not outcome.hinted:
            doubts = {slip: n - (slip in outcome.exposed) for slip, n in self.suspected.items()}
            self.suspected = {slip: n for slip, n in doubts.items() if n}
            ceiling = MASTERED if outcome.mixed else ANNOUNCED_CAP
            if outcome.difficulty >= self.difficulty and self.steps < ceiling:
                self.steps += 1
