"""What a puzzle adds to the table: the moves that led to it."""

from game.rules.cards import Card
from game.table.layout import next_place, table_places
from game.table.scene import Scene


def last_capture(scene: Scene) -> list[Card | None]:
    """The cards of the latest move where they lay, if it was a capture, to be seen leaving."""
    board = scene.board
    if not board.history or not (move := board.history[-1].move).taken:
        return []
    before = table_places(board.opening, board.history[:-1])
    free = next_place(before)
    if free is None or len(before) != len(scene.places):
        return []
    places = [card if card and card in move.taken else None for card in before]
    places[free] = move.card
    return places


def this_deal(scene: Scene) -> list[str]:
    board = scene.board
    first = (board.deal - 1) * board.rules.moves_in_a_deal
    return [scene.told(turn) for turn in range(first, board.turn)]
