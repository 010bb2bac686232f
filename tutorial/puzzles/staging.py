"""What a puzzle adds to the table: the move that led to it, and what a counting player knows."""

from typing import NamedTuple

from game.bots.sight import unseen_cards
from game.rules.board import View
from game.rules.cards import ACE, JACK, OF_RANK, RANK_LETTERS, Card, Cards
from game.table.layout import next_place, table_places
from game.table.scene import Scene
from game.wording.names import card_name
from game.wording.numbers import digits
from game.wording.sentences import all_of


class UnseenRank(NamedTuple):
    corner: str
    cards: Cards
    spoken: str


def unseen_ranks(view: View) -> list[UnseenRank]:
    unseen, ranks = unseen_cards(view), []
    for rank, cards in OF_RANK.items():
        corner = digits(rank) if ACE < rank < JACK else RANK_LETTERS[rank - 1]
        ranks.append(UnseenRank(corner, unseen & cards, all_of(map(card_name, unseen & cards))))
    return ranks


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
