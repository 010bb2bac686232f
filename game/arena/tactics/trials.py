"""Fast players, with and without a habit, over duplicate decks."""

from collections.abc import Iterator

import numpy as np

from game.arena.selfplay import MoveRater, OfferedMoves, PlayedTurn, play_rounds, shuffled_decks
from game.arena.summary import Mean
from game.arena.tactics.habits import Habit, points_now
from game.bots.search.arrays import Floats, best_of_each, group_starts
from game.bots.search.captures import ranks_of
from game.bots.search.network import model_for
from game.bots.search.reading import even_odds
from game.rules.cards import JACK
from game.rules.ruleset import Rules

DECKS_AT_ONCE = 1000
_OVERRULING = 1000


def simple(options: OfferedMoves) -> Floats:
    """Makes the capture with the most points, or else lays down any card but a jack."""
    # An arbitrary but repeatable order among equals, which favours no rank or suit.
    whim = (options.cards + options.after.unplayed * 31 + options.taken) % 1009 / 2048
    worth = np.where(
        options.taken, 1 + points_now(options), -1.0 * (ranks_of(options.cards) == JACK)
    )
    return (worth + whim).astype(np.float32)


def skilled(options: OfferedMoves) -> Floats:
    """The expert's value network with no search."""
    return options.values(model_for(options.before.stage.rules))


def skilled_without_reading(options: OfferedMoves) -> Floats:
    return skilled(options._replace(odds=even_odds(options.before)))


class WithHabit:
    """A player who obeys a habit, and otherwise plays as before."""

    def __init__(self, player: MoveRater, habit: Habit) -> None:
        self._player, self._habit = player, habit
        self.occasions = 0  # Turns on which the habit forbade some move.
        self.agreements = 0  # Those on which the player would have obeyed it anyway.

    def __call__(self, options: OfferedMoves) -> Floats:
        rows, values = options.rows, self._player(options)
        among = self._habit.among(options)
        merit = np.where(among, self._habit.merit(options).astype(np.float32), -np.inf)
        starts, own_choice = group_starts(rows), best_of_each(rows, values)
        allowed = merit == np.maximum.reduceat(merit, starts)[rows]
        matters = among[own_choice] & np.logical_or.reduceat(among & ~allowed, starts)
        self.occasions += int(matters.sum())
        self.agreements += int((matters & allowed[own_choice]).sum())
        values[matters[rows] & allowed] += _OVERRULING
        return values


def rounds(player: MoveRater, rules: Rules, decks: int, seed: int) -> Iterator[list[PlayedTurn]]:
    rng = np.random.default_rng(seed)
    for start in range(0, decks, DECKS_AT_ONCE):
        shuffled = shuffled_decks(rng, min(DECKS_AT_ONCE, decks - start))
        yield list(play_rounds(model_for(rules), shuffled, rules, [0] * rules.sides, player))


def margin(a: MoveRater, b: MoveRater, rules: Rules, decks: int, seed: int) -> Mean:
    def from_place(place: int) -> Floats:
        def player(options: OfferedMoves) -> Floats:
            return (a if rules.side_of(options.before.stage.mover) == place else b)(options)

        played = rounds(player, rules, decks, seed)
        return np.concatenate([steps[-1].after.margin(place) for steps in played])

    return Mean.of(np.mean([from_place(place) for place in range(rules.sides)], axis=0).tolist())
