"""Rules of thumb, each as a ranking of the moves on offer."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.arena.selfplay import OfferedMoves
from game.bots.search.arrays import Floats, Ints, count
from game.bots.search.captures import NO_RANK, RANK_MASKS, sur_rank
from game.bots.search.positions import PositionBatch, points_of, sur_points
from game.coach.aftermath import BIG_PRIZES
from game.rules.cards import CLUBS, JACK, JACKS, ROYALS
from game.rules.scoring import MOST_CLUBS

Measure = Callable[[OfferedMoves], NDArray[Any]]


def _any_move(options: OfferedMoves) -> NDArray[np.bool_]:
    return np.ones(len(options.rows), bool)


class Habit(NamedTuple):
    """Of the moves that are `among` its concern, play one with the highest `merit`."""

    merit: Measure
    among: Measure = _any_move


def _won(options: OfferedMoves) -> Ints:
    return np.where(options.taken, options.cards | options.taken, 0)


def _surs(options: OfferedMoves) -> Floats:
    before = options.before
    return sur_points(before.stage, options.cards, options.taken, before.table[options.rows])


def points_now(options: OfferedMoves) -> Floats:
    return points_of(_won(options)) + _surs(options)


def _discards(options: OfferedMoves) -> NDArray[Any]:
    return np.equal(options.taken, 0)


def _captures(options: OfferedMoves) -> NDArray[Any]:
    return np.not_equal(options.taken, 0)


def _unclearable(options: OfferedMoves) -> NDArray[Any]:
    return np.equal(sur_rank(options.after.table), NO_RANK)


def _unseen_sur_cards(options: OfferedMoves) -> Floats:
    after, rank = options.after, sur_rank(options.after.table)
    unseen = after.unplayed ^ after.hands[options.before.stage.mover]
    return count(unseen & RANK_MASKS[rank - 1] * (rank != NO_RANK))


def _plays_jack(options: OfferedMoves) -> NDArray[Any]:
    return (options.cards & JACKS.mask).astype(bool)


def _jack_waits_for(worth: int) -> Habit:
    def merit(options: OfferedMoves) -> NDArray[Any]:
        haul = points_of(options.taken) + count(options.taken & CLUBS.mask) + _surs(options)
        return np.where(_plays_jack(options), haul >= worth, True)

    return Habit(merit)


def _dealers_last_deal(options: OfferedMoves) -> NDArray[Any]:
    stage = options.before.stage
    applies = stage.deal == stage.rules.deals and stage.mover == stage.rules.players - 1
    return np.full(len(options.rows), applies)


def _keeps_a_jack(options: OfferedMoves) -> NDArray[Any]:
    return count(options.after.hands[options.before.stage.mover] & JACKS.mask) > 0


def _race_is_open(options: OfferedMoves) -> NDArray[Any]:
    before = options.before
    stake: Floats = before.clubs_race(before.stage.mover)[1]
    return stake[options.rows] > 0


def _clinches_clubs(options: OfferedMoves) -> NDArray[Any]:
    def certain(positions: PositionBatch) -> NDArray[Any]:
        bonus: Floats = positions.clubs_race(options.before.stage.mover)[0]
        return bonus >= MOST_CLUBS

    return np.where(certain(options.before)[options.rows], False, certain(options.after))


def _clubs_won(options: OfferedMoves) -> Floats:
    return count(_won(options) & CLUBS.mask)


HABITS = {
    "unclearable-table": Habit(_unclearable),
    "safe-table": Habit(lambda o: _unseen_sur_cards(o) == 0),
    "least-risk-move": Habit(lambda o: -_unseen_sur_cards(o)),
    "unclearable-discard": Habit(_unclearable, _discards),
    "least-risk-discard": Habit(lambda o: -_unseen_sur_cards(o), _discards),
    "leave-royals": Habit(lambda o: (o.taken & ROYALS.mask == 0) | (_surs(o) > 0)),
    "jack-at-once": Habit(lambda o: _plays_jack(o) & _captures(o)),
    "jack-waits-for-1": _jack_waits_for(1),
    "jack-waits-for-2": _jack_waits_for(2),
    "jack-waits-for-3": _jack_waits_for(3),
    "jack-last": Habit(lambda o: ~_plays_jack(o) | (_surs(o) > 0)),
    "no-lone-jack": Habit(lambda o: _unseen_sur_cards(o) * (sur_rank(o.after.table) == JACK) == 0),
    "dealer-keeps-jack": Habit(_keeps_a_jack, _dealers_last_deal),
    "clubs-count-always": Habit(lambda o: points_now(o) + _clubs_won(o), _captures),
    "clubs-count-while-open": Habit(
        lambda o: points_now(o) + _clubs_won(o) * _race_is_open(o), _captures
    ),
    "clubs-first": Habit(_clubs_won, _captures),
    "most-cards": Habit(lambda o: count(o.taken), _captures),
    "clinch-clubs": Habit(_clinches_clubs),
    "keep-clubs": Habit(lambda o: (o.cards & CLUBS.mask == 0) | ~_race_is_open(o), _discards),
    "keep-prizes": Habit(lambda o: o.cards & BIG_PRIZES.mask == 0, _discards),
    "take-prizes": Habit(lambda o: count(_won(o) & BIG_PRIZES.mask)),
    "always-sur": Habit(_surs),
    "always-capture": Habit(_captures),
}
