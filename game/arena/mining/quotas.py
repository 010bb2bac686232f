"""Which puzzles the bank still has room for."""

from collections import Counter
from collections.abc import Iterable
from math import ceil

from game.coach import Theme
from game.coach.bank_file import MinedPuzzle

#: As shares of the bank.
LEAST_OF_A_THEME, MOST_OF_A_THEME = 0.03, 0.3


class Quotas:
    """A theme may have its least in puzzles where greed is right. All the rest are traps."""

    def __init__(self, size: int, kept: Iterable[MinedPuzzle]) -> None:
        self._size, self._least = size, ceil(LEAST_OF_A_THEME * size)
        self.themes: Counter[Theme] = Counter()
        self.greed_is_right: Counter[Theme] = Counter()
        for puzzle in kept:
            self.count(puzzle)

    @property
    def is_full(self) -> bool:
        return self.themes.total() >= self._size

    @property
    def is_a_theme_short(self) -> bool:
        return any(self.themes[theme] < self._least for theme in Theme)

    def count(self, puzzle: MinedPuzzle) -> None:
        self.themes[puzzle.theme] += 1
        self.greed_is_right[puzzle.theme] += not puzzle.is_greed_wrong

    def has_room_for(self, theme: Theme, *, is_trap: bool) -> bool:
        """Room is held back for the themes that are still short."""
        if self.themes[theme] < self._least:
            return True
        if not is_trap and self.greed_is_right[theme] >= self._least:
            return False
        promised = sum(max(self.themes[each], self._least) for each in Theme)
        return promised < self._size and self.themes[theme] < MOST_OF_A_THEME * self._size
