"""Making a deck to deal from."""

from collections.abc import Sequence
from random import Random

from game.rules.cards import DECK, JACK, JACKS, KINGS, QUEENS, Card, Cards
from game.rules.ruleset import OPENING_SIZE, Rules


def shuffled_deck(rng: Random, rules: Rules) -> tuple[Card, ...]:
    while True:
        deck = list(DECK)
        rng.shuffle(deck)
        if not rules.clean_opening:
            return tuple(deck)
        while len(Cards.of(deck[:OPENING_SIZE]) & JACKS) == 1:
            _bury_jack(deck, rng, stock_start=OPENING_SIZE + rules.moves_in_a_deal)
        if not _needs_new_shuffle(deck[:OPENING_SIZE]):
            return tuple(deck)


def _bury_jack(deck: list[Card], rng: Random, stock_start: int) -> None:
    place = next(index for index, card in enumerate(deck) if card.rank == JACK)
    jack, deck[place] = deck[place], deck.pop(stock_start)
    deck.insert(rng.randrange(stock_start + 1, len(deck)), jack)


def _needs_new_shuffle(opening: Sequence[Card]) -> bool:
    table = Cards.of(opening)
    return len(table & JACKS) >= 2 or len(table & QUEENS) >= 3 or len(table & KINGS) >= 3
