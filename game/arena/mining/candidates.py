"""Positions that look like puzzles at a glance, from rounds that the networks play unsearched."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.arena.mining.clarity import is_greed_wrong, lead_of
from game.arena.mining.reading import may_turn_on_reading
from game.arena.selfplay import OfferedMoves, play_rounds, shuffled_decks
from game.bots import solver
from game.bots.analysis import FINE_UP_TO
from game.bots.kinds import likeness
from game.bots.search.arrays import Floats, best_of_each, group_starts
from game.bots.search.network import Model, model_for
from game.rules.cards import DECK, Card, Cards
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import ONLINE
from game.rules.view import View

ROUNDS_A_BATCH = 256
LEAD_AT_A_GLANCE = 1.5
#: With only two, whoever mistrusts the obvious one has the answer.
FEWEST_CHOICES = 3
#: Greed is right in most clear positions, so only one round in so many gives all of its own.
ROUNDS_TO_A_WHOLE_ONE = 32
#: Puzzles on reading are sought in every round, where reading adds so much to the lead.
LEAD_FROM_READING = 0.3


class Candidate(NamedTuple):
    view: View
    is_greed_wrong: bool


class Glance(NamedTuple):
    best: Move
    #: Of every move. Empty where none stands out.
    values: dict[Move, float]
    gains_by_reading: bool


def candidates(seed: int, batch: int, weights: Path) -> Iterator[Candidate]:
    decks = shuffled_decks(np.random.default_rng([seed, batch]), ROUNDS_A_BATCH)
    model = model_for(ONLINE, weights)
    turns: list[list[Glance]] = []

    def rate(offered: OfferedMoves) -> Floats:
        values = offered.values(model)
        turns.append(list(_glances(model, offered, values)))
        return values

    for _turn in play_rounds(model, decks, ONLINE, (0, 0), rate):
        pass
    for row, deck in enumerate(decks.T.tolist()):
        glances, is_whole = [turn[row] for turn in turns], row % ROUNDS_TO_A_WHOLE_ONE == 0
        yield from _in_round(Round.deal(map(_card, deck)), glances, is_whole=is_whole)


def _glances(model: Model, offered: OfferedMoves, values: Floats) -> Iterator[Glance]:
    """One for each round."""
    rows, starts = offered.rows, group_starts(offered.rows)
    best = best_of_each(rows, values)
    is_behind = values < values[best][rows] - FINE_UP_TO

    def leads(worth: Floats) -> Floats:
        rest = np.maximum.reduceat(np.where(is_behind, worth, -np.inf), starts)
        lead: Floats = np.where(np.isfinite(rest), worth[best] - rest, 0)
        return lead

    lead = leads(values)
    unread = leads(offered._replace(odds=np.ones_like(offered.odds)).values(model))
    cards, taken, ends = offered.cards.tolist(), offered.taken.tolist(), [*starts[1:], len(rows)]

    def move(index: int) -> Move:
        return Move(_card(cards[index]), Cards(taken[index]))

    for row, chosen in enumerate(best.tolist()):
        if lead[row] < LEAD_AT_A_GLANCE:
            yield Glance(move(chosen), {}, False)
        else:
            each = {move(index): float(values[index]) for index in range(starts[row], ends[row])}
            yield Glance(move(chosen), each, bool(lead[row] - unread[row] >= LEAD_FROM_READING))


def _in_round(state: Round, glances: list[Glance], *, is_whole: bool) -> Iterator[Candidate]:
    """Never the first move, which follows none, nor a seat's next, which may repeat the idea."""
    passed_over = {0}
    for turn, (best, values, gains_by_reading) in enumerate(glances):
        accepted = {move for move, value in values.items() if value >= values[best] - FINE_UP_TO}
        is_open = turn not in passed_over and len(set(map(likeness, values))) >= FEWEST_CHOICES
        if is_open and lead_of(accepted, values):
            view = state.view(state.board.mover)
            is_trap = is_greed_wrong(view, accepted)
            is_read = gains_by_reading and not solver.sees_every_card(view)
            if is_trap or is_whole or (is_read and may_turn_on_reading(view, accepted)):
                passed_over.add(turn + ONLINE.players)
                yield Candidate(view, is_trap)
        state = state.play(best)


def _card(bit: int) -> Card:
    return DECK[bit.bit_length() - 1]
