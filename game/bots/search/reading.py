"""Reading hidden hands from the cards that were played.

Odds are relative weights by seat, kind of card and position. A player is taken to play a card when
it beats each other card in the hand, so a card that would have been preferred is probably absent.
"""

import numpy as np

from game.bots.kinds import KIND_OF, KINDS
from game.bots.search.arrays import Floats, Ints, ints, snap
from game.bots.search.features import by_kind, public_features
from game.bots.search.network import Model, activations
from game.bots.search.positions import Positions, Stage
from game.rules.board import Board, View
from game.rules.cards import NO_CARDS

ODDS_STEPS = 1024
# Anyone may overlook a capture, so no move rules a card out.
SLIP = 0.02

_LIKING_STEPS = 8
_WIDEST_GAP = 8 * _LIKING_STEPS
_GAPS = np.arange(-_WIDEST_GAP, _WIDEST_GAP + 1) / _LIKING_STEPS
_PREFERS = snap((SLIP + (1 - 2 * SLIP) / (1 + np.exp(-_GAPS))).astype(np.float32), 256)


def even_odds(positions: Positions) -> Floats:
    return np.ones((positions.stage.rules.players, len(KINDS), positions.size), np.float32)


def read_hands(model: Model, view: View) -> Floats:
    """The odds on the other hands, from the moves of this deal."""
    board = view.board
    no_hands = [NO_CARDS] * board.rules.players
    odds = even_odds(Positions.of(board, no_hands))
    deal_start = board.turn - Stage.of(board).made
    past = Board.start(board.opening, board.rules, board.scores_before)
    for turn in board.history:
        if past.turn >= deal_start and turn.seat != view.seat:
            position = Positions.of(past, no_hands)
            played = ints([KIND_OF[turn.move.card]])
            odds = odds_after(position.stage, odds, likings(model, position), played)
        past = past.play(turn.move)
    return odds


def likings(model: Model, positions: Positions) -> Ints:
    """By kind and position, how much the mover would like to play such a card."""
    scores = activations(model.policy, public_features(positions))[-1]
    return np.rint(scores * _LIKING_STEPS).astype(np.int64)


def odds_after(stage: Stage, odds: Floats, liking: Ints, played: Ints) -> Floats:
    """The odds once the mover has played a card of the kind `played` in each position."""
    odds = odds.copy()
    if stage.hand_size(stage.mover) == 1:
        odds[stage.mover] = 1
        return odds
    kept = odds[stage.mover] * _prefers(liking[played, np.arange(len(played))] - liking)
    odds[stage.mover] = np.maximum(snap(kept / kept.max(axis=0), ODDS_STEPS), 1 / ODDS_STEPS)
    return odds


def next_card_weights(positions: Positions, odds: Floats, liking: Ints, seat: int) -> Floats:
    """By kind and position, in proportion to the chance that the mover plays it, as `seat` sees."""
    stage = positions.stage
    each = odds[stage.mover]
    held: Floats = by_kind(positions.unplayed ^ positions.hands[seat]) * each
    # A card does not compete with itself, which it would beat half the time.
    beaten = (_prefers(liking[:, None] - liking) * held).sum(axis=1) - each / 2
    for _ in range(stage.hand_size(stage.mover) - 1):
        held *= beaten
    return held


def _prefers(gaps: Ints) -> Floats:
    return _PREFERS.take(gaps + _WIDEST_GAP, mode="clip")
