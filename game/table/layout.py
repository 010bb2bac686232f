"""Where each card lies, so that none moves when others leave."""

from collections.abc import Sequence
from functools import cache

from game.rules.board import Turn
from game.rules.cards import Card

#: Columns and rows. The larger grid holds the 26 cards that play can reach.
ROOMY, CROWDED = (5, 3), (7, 4)


def table_places(opening: Sequence[Card], history: Sequence[Turn]) -> list[Card | None]:
    """The grid in reading order. A card laid down takes the free place nearest the middle."""
    places: list[Card | None] = list(opening)
    for turn in history:
        card, taken = turn.move
        if taken:
            places = [None if lying is None or lying in taken else lying for lying in places]
        elif None in places:
            places[places.index(None)] = card
        else:
            places.append(card)
    lying = {order: card for order, card in enumerate(places) if card}
    grid = _filling_order(*ROOMY)
    if max(lying, default=0) >= len(grid):
        grid = _filling_order(*CROWDED)
    return [lying.get(order) for order in grid]


@cache
def _filling_order(columns: int, rows: int) -> list[int]:
    """For each cell, how many cells are filled before it."""

    def distance(cell: int) -> tuple[int, int]:
        row, column = divmod(cell, columns)
        down, across = abs(row - (rows - 1) // 2), abs(column - columns // 2)
        return max(across, 2 * down), down

    nearest_first = sorted(range(columns * rows), key=distance)
    return [nearest_first.index(cell) for cell in range(columns * rows)]
