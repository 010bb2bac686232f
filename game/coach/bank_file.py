"""The puzzle bank as a text file: how far the mining has come, and then a puzzle a line."""

from pathlib import Path
from typing import NamedTuple

from game.coach.themes import Theme
from game.rules.moves import Move


class MinedPuzzle(NamedTuple):
    code: str
    theme: Theme
    is_greed_wrong: bool
    rating: int
    #: How often each level solves it, in percent, from `beginner` up.
    solved: tuple[int, ...]
    #: The first moves that are right, with commas between them.
    answers: str

    @staticmethod
    def parse(line: str) -> "MinedPuzzle":
        code, theme, greed, rating, *solved, answers = line.split()
        percents = tuple(map(int, solved))
        return MinedPuzzle(code, Theme(theme), greed == "wrong", int(rating), percents, answers)

    @property
    def accepted(self) -> set[Move]:
        return set(map(Move.parse, self.answers.split(",")))

    def __str__(self) -> str:
        greed = "wrong" if self.is_greed_wrong else "right"
        return " ".join(
            map(str, (self.code, self.theme, greed, self.rating, *self.solved, self.answers))
        )


class BankFile(NamedTuple):
    seed: int
    batches: int
    puzzles: list[MinedPuzzle]

    @staticmethod
    def read(path: Path) -> "BankFile":
        heading, *lines = path.read_text(encoding="ascii").splitlines()
        _seed, seed, _batches, batches = heading.split()
        return BankFile(int(seed), int(batches), list(map(MinedPuzzle.parse, lines)))

    def write(self, path: Path) -> None:
        """Whole or not at all, so that mining may be stopped at any moment."""
        lines = [f"seed {self.seed} batches {self.batches}", *map(str, self.puzzles)]
        draft = path.with_suffix(".draft")
        draft.write_text("\n".join(lines) + "\n", encoding="ascii")
        draft.replace(path)
