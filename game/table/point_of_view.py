"""A stored round as one seat has it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.rules.round import Round
from game.rules.view import View
from game.table.models import Player, StoredMatch, StoredMove, StoredRound

if TYPE_CHECKING:
    from game.table.modes import Mode


@dataclass(eq=False)
class PointOfView:
    """It needs no learner and makes no query. It holds hidden cards, so no template gets one."""

    round: StoredRound
    state: Round
    #: Who chose each move, where that is known.
    choosers: list[str | None]
    #: By seat in this round.
    players: list[Player]
    #: The seat.
    number: int
    #: False where nothing can have followed the round yet, which spares a query.
    may_have_a_sequel: bool = False

    @property
    def match(self) -> StoredMatch:
        return self.round.match

    @property
    def mode(self) -> "Mode":
        return self.match.mode

    @property
    def player(self) -> Player:
        return self.players[self.number]

    def get_absolute_url(self) -> str:
        return self.round.get_absolute_url()

    def view(self) -> View:
        return self.state.view(self.number)

    @property
    def turn(self) -> int:
        return self.state.board.turn

    @property
    def is_finished(self) -> bool:
        return self.state.is_over or self.match.is_cut_short

    @property
    def is_to_move(self) -> bool:
        is_own_turn = self.state.board.mover == self.number
        return is_own_turn and not self.is_finished and not self.round.is_paused

    @property
    def mover(self) -> Player:
        return self.players[self.state.board.mover]

    @property
    def own_turns(self) -> range:
        """Those that have been played."""
        return range(self.number, self.turn, self.state.board.rules.players)

    @property
    def last_own_turn(self) -> int | None:
        return max(self.own_turns, default=None)

    @property
    def chosen_turns(self) -> frozenset[int]:
        """The seat's turns at which its person is known to have chosen the move."""
        return self._own_turns_chosen_by(StoredMove.Chooser.PERSON)

    @property
    def stand_in_turns(self) -> frozenset[int]:
        """The seat's turns at which a bot is known to have chosen the move."""
        return self._own_turns_chosen_by(StoredMove.Chooser.BOT)

    @property
    def every_stand_in_turn(self) -> frozenset[int]:
        """The turns at which a bot chose the move in any person's seat."""
        if not self.mode.is_live:
            return frozenset()
        return frozenset(
            turn
            for turn, made in enumerate(self.state.board.history)
            if self.choosers[turn] == StoredMove.Chooser.BOT and not self.players[made.seat].is_bot
        )

    def _own_turns_chosen_by(self, chooser: StoredMove.Chooser) -> frozenset[int]:
        return frozenset(turn for turn in self.own_turns if self.choosers[turn] == chooser)
