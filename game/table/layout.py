"""Where each card lies, so that none moves when others leave."""

from collections.abc import Sequence
from functools import cache
from math import hypot

from game.rules.board import Turn
from game.rules.cards import Card

#: The length of each row. The four opening cards fill the middle row of the first grid, and the
#: second holds the 26 cards that play can reach.
ROOMY, CROWDED = (5, 4, 5), (7, 7, 7, 7)
#: In card widths; wide enough that the middle row fills first.
ROW_SPACING = 2


def table_places(opening: Sequence[Card], history: Sequence[Turn]) -> list[Card | None]:
    """The grid in reading order. A card laid down takes the first free place in filling order."""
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
    grid = _filling_order(ROOMY)
    if max(lying, default=0) >= len(grid):
        grid = _filling_order(CROWDED)
    return [lying.get(order) for order in grid]


def has_spare_row(places: Sequence[Card | None]) -> bool:
    """Whether the row nearest the hand is empty, as it is until a tenth card lies on the table."""
    return len(places) == sum(ROOMY) and not any(places[-ROOMY[-1] :])


def next_place(places: Sequence[Card | None]) -> int | None:
    """The cell of `table_places` in which the next card will lie, unless the grid is full."""
    grid = _filling_order(CROWDED if len(places) > sum(ROOMY) else ROOMY)
    free = (cell for cell, card in enumerate(places) if card is None)
    return min(free, key=grid.__getitem__, default=None)


@cache
def _filling_order(rows: tuple[int, ...]) -> list[int]:
    """For each cell, how many are filled before it: from the middle out, and the last row last."""
    middle = (len(rows) - 1) // 2
    distances = [
        (row == len(rows) - 1, hypot(column - (length - 1) / 2, ROW_SPACING * (row - middle)))
        for row, length in enumerate(rows)
        for column in range(length)
    ]
    nearest_first = sorted(range(len(distances)), key=distances.__getitem__)
    return [nearest_first.index(cell) for cell in range(len(distances))]
