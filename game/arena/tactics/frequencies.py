"""How often things happen in skilled play."""

import numpy as np

from game.arena.summary import Mean
from game.arena.tactics.trials import rounds, skilled
from game.bots.search.captures import NO_RANK, RANK_MASKS, sur_rank
from game.rules.ruleset import ONLINE, Rules


def tied_clubs_lead(decks: int, seed: int) -> Mean:
    """The share of four-player rounds in which the most clubs is shared."""
    tied: list[float] = []
    for steps in rounds(skilled, Rules(players=4), decks, seed):
        clubs = steps[-1].after.clubs
        tied += ((clubs == clubs.max(axis=0)).sum(axis=0) > 1).tolist()
    return Mean.of(tied)


def holds_sur_card(decks: int, seed: int) -> tuple[Mean, Mean]:
    """How often a player holds an unseen rank that makes a sur: at all, and after passing it up."""
    offered: list[float] = []
    passed: list[float] = []
    for steps in rounds(skilled, ONLINE, decks, seed):
        for before, _, after, *_ in steps:
            seat, rank = before.stage.mover, sur_rank(before.table)
            if before.stage.hand_size(seat) > 1:
                clearing = RANK_MASKS[rank - 1] * (rank != NO_RANK)
                possible = np.not_equal(clearing & before.unplayed & ~before.hands[1 - seat], 0)
                holds = np.not_equal(clearing & before.hands[seat], 0)
                offered += holds[possible].tolist()
                passed += holds[possible & (after.surs[seat] == before.surs[seat])].tolist()
    return Mean.of(offered), Mean.of(passed)
