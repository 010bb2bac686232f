"""A finished round in figures: each of one seat's moves, and the luck of each deal."""

from collections.abc import Set
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from game.bots.analysis import Label
from game.coach import Theme
from game.coach.assessing import MoveResult, analyse_move
from game.coach.luck import deal_luck
from game.rules.moves import Move
from game.rules.round import Round
from game.serving.searching import Runner, search


@dataclass(frozen=True)
class RoundResults:
    moves: tuple[MoveResult, ...]
    #: In points, one for each deal.
    luck: tuple[float, ...]

    @property
    def unforced(self) -> list[MoveResult]:
        """The person's own choices."""
        return [move for move in self.moves if move.is_own and not move.is_forced]

    @property
    def points_lost(self) -> float:
        return sum(move.points_lost for move in self.unforced)

    @property
    def lost_a_move(self) -> float:
        return self.points_lost / max(len(self.unforced), 1)

    @property
    def total_luck(self) -> float:
        return sum(self.luck)

    def as_data(self) -> dict[str, Any]:
        moves = [
            each._asdict() | {"played": str(each.played), "best": str(each.best)}
            for each in self.moves
        ]
        return {"moves": moves, "luck": list(self.luck)}

    @staticmethod
    def from_data(data: dict[str, Any]) -> "RoundResults":
        return RoundResults(tuple(map(_move_from_data, data["moves"])), tuple(data["luck"]))


def states_of(finished: Round) -> list[Round]:
    """The round before each of its moves, and at its end."""
    board = finished.board
    start = Round.deal(finished.deck, board.rules, board.scores_before)
    return list(accumulate((turn.move for turn in board.history), Round.play, initial=start))


def assess_round(
    finished: Round,
    seat: int,
    run: Runner = search,
    stand_in_turns: Set[int] = frozenset(),
) -> RoundResults:
    rules, states = finished.board.rules, states_of(finished)[:-1]
    moves = [
        run(partial(analyse_move, state.view(seat), finished.board.history[state.board.turn].move))
        for state in states[seat :: rules.players]
    ]
    luck = [
        round(run(partial(deal_luck, state.board, state.hands, seat)), 2)
        for state in states[:: rules.moves_in_a_deal]
    ]
    credited = (move._replace(is_own=move.turn not in stand_in_turns) for move in moves)
    return RoundResults(tuple(credited), tuple(luck))


def _move_from_data(data: dict[str, Any]) -> MoveResult:
    values: dict[str, Any] = {
        "played": _stored_move(data["played"]),
        "best": _stored_move(data["best"]),
        "label": _LABELS[data["label"]],
        "theme": data["theme"] and Theme(data["theme"]),
    }
    return MoveResult(**data | values)


# Several pages read the 480 moves of a learner's latest rounds.
_stored_move = lru_cache(maxsize=2048)(Move.parse)
_LABELS = {label.value: label for label in Label}
