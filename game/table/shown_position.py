"""The position that a page showed, as its forms name it."""

from dataclasses import dataclass

from django.http import QueryDict

from game.table.seats import Seat
from game.wording.reading.text import read_number


@dataclass(frozen=True)
class ShownPosition:
    turn: int | None
    #: None from a page that names only its turn.
    undos: int | None

    @staticmethod
    def named_in(form: QueryDict) -> "ShownPosition":
        return ShownPosition(read_number(form.get("turn", "")), read_number(form.get("undos", "")))

    def is_on_the_table(self, seat: Seat) -> bool:
        return self.undos in (None, seat.round.undos) and self.turn == seat.turn

    def shows_the_last_own_move(self, seat: Seat) -> bool:
        """Whether the seat's last move is still the one that was shown, whatever followed it."""
        last = seat.last_own_turn
        is_same_line = self.undos in (None, seat.round.undos)
        return is_same_line and last is not None and self.turn in range(last + 1, seat.turn + 1)

    def is_current(self, seat: Seat) -> bool:
        """Whether the seat may move from it."""
        return self.is_on_the_table(seat) and seat.is_to_move

    def was_undone(self, seat: Seat) -> bool:
        """Whether the round stands where an undo from this position left it."""
        undos, players = seat.round.undos, seat.state.board.rules.players
        return undos > 0 and self.undos in (None, undos - 1) and self.turn == seat.turn + players

    def was_played(self, seat: Seat, form: QueryDict) -> bool:
        """Whether the move that the form picks is the one that the seat made at this turn."""
        if self.turn is None or not seat.made_the_move_at(self.turn):
            return False
        made = seat.state.board.history[self.turn]
        return seat.mode.read(form, seat.state_at(self.turn).view(made.seat)).move == made.move
