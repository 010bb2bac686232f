"""The luck of a deal: what the cards that came were worth, less the average of those that could."""

from collections.abc import Sequence
from itertools import combinations
from math import comb
from random import Random
from statistics import fmean

from game.bots.analysis import hand_values
from game.rules.board import Board
from game.rules.cards import ALL_CARDS, DECK, Cards
from game.rules.ruleset import HAND_SIZE, OPENING_SIZE

#: Each deals out every card that could have come, so that all weigh alike in the average.
SHUFFLES = 24
#: So few that all of them are valued.
FEW_HANDS = 500


def deal_luck(board: Board, hands: Sequence[Cards], seat: int) -> float:
    """In points of the seat's margin. `board` is at a deal's start, and `hands` are by seat.

    The first deal's luck includes that of the opening table.
    """
    rules, undealt = board.rules, ALL_CARDS - board.seen
    rng = Random(board.seen.mask)
    possible = _possible_hands(undealt, SHUFFLES, rng)
    by_side = [0.0] * rules.sides
    for holder, hand in enumerate(hands):
        dealt, *others = hand_values(board, holder, [hand, *possible])
        by_side[rules.side_of(holder)] += dealt - fmean(others)
    own = by_side.pop(rules.side_of(seat))
    # A card is good to hold partly because no other hand has it. Adding up the hands would count
    # that twice, and all of it when two players share the last eight cards.
    counted_once = 1 - HAND_SIZE / len(undealt)
    luck = (own - fmean(by_side)) * counted_once
    return luck + _opening_luck(board, seat, rng) if board.turn == 0 else luck


def _opening_luck(board: Board, seat: int, rng: Random) -> float:
    def worth(opening: Cards) -> float:
        start = Board.start(tuple(opening), board.rules, board.scores_before)
        return fmean(hand_values(start, seat, _possible_hands(ALL_CARDS - opening, 4, rng)))

    others = (Cards.of(rng.sample(DECK, OPENING_SIZE)) for _ in range(SHUFFLES))
    return worth(board.table) - fmean(map(worth, others))


def _possible_hands(cards: Cards, shuffles: int, rng: Random) -> list[Cards]:
    if comb(len(cards), HAND_SIZE) <= FEW_HANDS:
        return [Cards.of(hand) for hand in combinations(cards, HAND_SIZE)]
    decks = (rng.sample(list(cards), len(cards)) for _ in range(shuffles))
    starts = range(0, len(cards), HAND_SIZE)
    return [Cards.of(deck[start : start + HAND_SIZE]) for deck in decks for start in starts]
