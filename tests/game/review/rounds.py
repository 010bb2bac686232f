"""Finished rounds to review."""

from random import Random

from game.rules import ONLINE, Move, Round
from game.rules.cards import DECK, parse_in_order
from game.rules.record_text import write_record

#: The leader's four of spades makes a sur with two aces and two clubs, one of them the two.
SUR_ON_OFFER = "AH AD 2C 3C 4S 9H KD QS"


def played_at_random(state, seed=0):
    rng = Random(seed)
    while not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    return state


def random_round(seed, rules=ONLINE, scores_before=None):
    return played_at_random(Round.shuffled(Random(seed), rules, scores_before), seed)


def missed_sur():
    """The first move lays down a king instead."""
    named = parse_in_order(SUR_ON_OFFER)
    rest = Random(0).sample([card for card in DECK if card not in named], len(DECK) - len(named))
    return played_at_random(Round.deal([*named, *rest]).play(Move.parse("KD")))


def load(client, finished, seat=0):
    """The address of its review."""
    return client.post("/en/play/load/", {"text": write_record(finished, seat)}).url
