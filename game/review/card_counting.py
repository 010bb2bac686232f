"""How a last deal's hidden cards follow from the ones that have been seen."""

from typing import NamedTuple

from game.bots.sight import unseen_cards
from game.rules.cards import OF_RANK, Cards
from game.rules.view import View


class RankCount(NamedTuple):
    """The four cards of one rank."""

    taken: Cards
    #: On the table or in the reader's hand.
    in_sight: Cards
    missing: Cards


def missing_ranks(view: View) -> list[RankCount]:
    unseen, in_sight = unseen_cards(view), view.board.table | view.hand
    return [
        RankCount(four - unseen - in_sight, four & in_sight, four & unseen)
        for four in OF_RANK.values()
        if four & unseen
    ]
