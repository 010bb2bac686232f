"""A round as plain facts, from which its state is replayed."""

from __future__ import annotations

from typing import Any, TypedDict

from game.rules.cards import parse_in_order, spell
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import Rules, RulesError

FORMAT = 1


class Record(TypedDict):
    format: int
    rules: dict[str, Any]
    scores_before: list[int]
    deck: str
    moves: list[str]


def record_of(state: Round) -> Record:
    return Record(
        format=FORMAT,
        rules=state.board.rules.switches(),
        scores_before=list(state.board.scores_before),
        deck=spell(state.deck),
        moves=[str(turn.move) for turn in state.board.history],
    )


def replay(record: Record) -> Round:
    if record["format"] != FORMAT:
        raise RulesError(f"record format {record['format']} is not known to this release")
    rules = Rules.from_switches(record["rules"])
    start = Round.deal(parse_in_order(record["deck"]), rules, record["scores_before"])
    return start.play_all(map(Move.parse, record["moves"]))
