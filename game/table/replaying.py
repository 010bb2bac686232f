"""Replaying stored moves. Each request at a table goes on from where the last one left off."""

from functools import lru_cache
from typing import NamedTuple

from game.rules.moves import Move
from game.rules.record import Record, replay
from game.rules.round import Round
from game.rules.ruleset import Rules


class RoundStart(NamedTuple):
    format: int
    rules: Rules
    scores_before: tuple[int, ...]
    deck: str


@lru_cache(maxsize=2048)
def state_after(start: RoundStart, moves: tuple[str, ...]) -> Round:
    """Keyed by all that it depends on, so nothing that is kept can be out of date."""
    if moves:
        return state_after(start, moves[:-1]).play(Move.parse(moves[-1]))
    return replay(
        Record(
            format=start.format,
            rules=start.rules.switches(),
            scores_before=list(start.scores_before),
            deck=start.deck,
            moves=[],
        )
    )
