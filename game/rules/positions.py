"""Whether a made-up table could occur in play."""

from game.rules.cards import JACKS, KINGS, NO_CARDS, QUEENS, Cards
from game.rules.moves import ELEVEN, sets_totalling
from game.rules.ruleset import OPENING_SIZE


def could_lie_together(table: Cards) -> bool:
    """Capturing is compulsory, so cards that would take each other were all dealt face up."""
    dealt = NO_CARDS
    for eleven in sets_totalling(ELEVEN, table):
        dealt |= eleven
    if dealt:
        dealt |= table & JACKS
    for rank in (JACKS, QUEENS, KINGS):
        if len(table & rank) > 1:
            dealt |= table & rank
    return len(dealt) <= OPENING_SIZE
