"""What the networks are told about a position: only what one seat can see or infer."""

from functools import lru_cache

import numpy as np

from game.bots.kinds import KINDS
from game.bots.search.arrays import Floats, Ints, count, ints, snap
from game.bots.search.captures import sur_rank, within_reach
from game.bots.search.positions import PositionBatch, Stage, points_of
from game.rules.cards import CLUBS, JACK, RANKS
from game.rules.ruleset import HAND_SIZE
from game.rules.scoring import MOST_CLUBS, TEN_OF_DIAMONDS
from game.rules.surs import SUR

FEATURE_STEPS = 64
KIND_MASKS = ints(kind.mask for kind in KINDS)
_RANKS = ints(RANKS)[:, None]
_CLUB_COUNTS = np.arange(1, len(CLUBS) // 2 + 2)[:, None]


def by_kind(masks: Ints) -> Floats:
    return count(masks & KIND_MASKS[:, None])


def public_features(positions: PositionBatch) -> Floats:
    """For guessing the mover's preferences: one column a position, with no hand in it."""
    seat = positions.stage.mover
    rows, _, _ = _shared_rows(positions, seat, by_kind(positions.unplayed))
    return snap(np.concatenate(rows, dtype=np.float32), FEATURE_STEPS)


def seat_features(positions: PositionBatch, odds: Floats, seat: int) -> Floats:
    """For valuing positions from one seat, given the odds that it has read into each hand."""
    stage = positions.stage
    own = positions.hands[seat]
    hand, unseen = by_kind(own), by_kind(positions.unplayed ^ own)
    rows, loot, clears = _shared_rows(positions, seat, unseen)
    stake = positions.clubs_race(seat)[1]
    rows += [hand, np.array([count(own & CLUBS.mask) * stake / 2, points_of(own) / 2])]
    for step in range(stage.rules.players):
        other = (seat + step) % stage.rules.players
        size = stage.hand_size(other)
        if other == seat and size:
            holds = np.minimum(by_rank(hand), 1)
        else:
            weights = unseen * odds[other] if size else unseen
            holds = _chance_of_holding(unseen, weights, size or HAND_SIZE)
        threat = holds * loot
        plain, by_jack = stage.sur_points(other)
        surs = holds * clears
        sur = surs.sum(axis=0) * plain + surs[JACK - 1] * (by_jack - plain)
        summary = np.array([sur * (2 / SUR), threat.sum(axis=0), threat.max(axis=0)])
        rows += [holds, summary]
        if other == stage.mover:
            next_move = [threat, summary]
    # Surs that stand matter to those to come only when they can be cancelled.
    standing = np.roll(positions.surs, -seat, axis=0) / (2 * SUR)
    cancelling = np.vstack([np.ones(positions.size, np.float32), standing])
    rows += [*next_move, cancelling * stage.rules.surs_cancel]
    return snap(np.concatenate(rows, dtype=np.float32), FEATURE_STEPS)


def tell_features(after: PositionBatch, played: Ints, odds: Floats) -> Floats:
    """For guessing what was kept by a player who left these tables, given the odds so far."""
    stage, reach = after.stage, within_reach(after.table)
    seat = (stage.mover - 1) % stage.rules.players
    rows = [
        np.repeat(_stage_column(stage, seat), after.size, axis=1),
        odds,
        by_kind(played),
        by_kind(after.table),
        by_kind(after.unplayed) / 2,
        reach != 0,
        reach & played != 0,
        points_of(reach) / 2,
        sur_rank(after.table) == _RANKS,
        (after.table & played != 0)[None],
    ]
    return snap(np.concatenate(rows, dtype=np.float32), FEATURE_STEPS)


def _shared_rows(
    positions: PositionBatch, seat: int, unseen: Floats
) -> tuple[list[Floats], Floats, Floats]:
    """Rows about the table and the count; then, by rank, its loot and whether it makes a sur."""
    stage, table = positions.stage, positions.table
    race = positions.clubs_race(seat)
    stake = race[1]
    reach = within_reach(table)
    takes = (reach != 0).astype(np.float32)
    loot = (points_of(reach) + count(reach & CLUBS.mask) * stake + takes / 2) / 2
    clears = (sur_rank(table) == _RANKS).astype(np.float32)
    lying = [count(table) / 2, count(table & CLUBS.mask) * stake, points_of(table), table == 0]
    rows = [
        np.repeat(_stage_column(stage, seat), positions.size, axis=1),
        by_kind(table),
        unseen / 2,
        takes,
        snap(loot, FEATURE_STEPS),
        clears,
        np.array([race[0] / MOST_CLUBS * 2, stake, *lying], np.float32) / 2,
    ]
    for step in range(stage.rules.sides):
        side = (seat + step) % stage.rules.sides
        rows += [positions.clubs[side] >= _CLUB_COUNTS, (positions.capturer == side)[None]]
    return rows, loot, clears


@lru_cache(maxsize=1024)
def _stage_column(stage: Stage, seat: int) -> Floats:
    rules = stage.rules
    seats = [(seat + step) % rules.players for step in range(rules.players)]
    facts = [
        rules.last_deal_sur,
        rules.jack_sur,
        stage.ends_deal,
        *(stage.deal == deal + 1 for deal in range(rules.deals)),
        *(stage.hand_size(seat) == size for size in range(HAND_SIZE + 1)),
        *(other == 0 for other in seats),
        *(other == stage.mover for other in seats),
        *(stage.sur_points(other)[0] == 0 for other in seats),
    ]
    return np.array(facts, np.float32)[:, None]


def by_rank(kinds: Floats) -> Floats:
    ranks = kinds[: len(RANKS)] + kinds[len(RANKS) : -1]
    ranks[TEN_OF_DIAMONDS.rank - 1] += kinds[-1]
    return ranks


def _chance_of_holding(unseen: Floats, kind_weights: Floats, size: int) -> Floats:
    """By rank, the chance that a hand of `size` cards drawn with these weights has one."""
    weights = by_rank(kind_weights)
    cards = unseen.sum(axis=0)
    copies = weights * (cards / np.maximum(weights.sum(axis=0), 1e-6))
    lacks = np.ones_like(copies)
    for drawn in range(size):
        lacks *= np.maximum(1 - copies / np.maximum(cards - drawn, 1), 0)
    return snap(1 - lacks, FEATURE_STEPS)
