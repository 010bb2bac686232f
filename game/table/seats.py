"""A learner's seat in a round: what it sees, and how it moves the round on or back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from game.rules.moves import Move
from game.rules.round import Round
from game.serving.errors import NotFound
from game.serving.locks import lock_learners, writing_for
from game.table import presence
from game.table.models import Participation, Player, StoredMatch, StoredMove, StoredRound
from game.table.point_of_view import PointOfView
from game.table.storing import after_bots, bot_levels, store_moves


class MovedOn(Exception):
    """Another request changed the round first, so nothing was written."""


class NoSuchRound(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such game. You can start a new one."))


class Seat(PointOfView):
    """The point of view of a learner, who can change the round."""

    def __init__(
        self,
        part: Participation,
        *other_parts: Participation,
        known_players: Sequence[Player] = (),
    ) -> None:
        """Reads the round. With several parts, the learner sits where it is to move."""
        if part.player.learner_id is None:
            raise NoSuchRound
        self.learner, self._parts = part.player.learner_id, (part, *other_parts)
        stored, moves = part.round, _stored_moves(part.round_id)
        state = stored.replay(move for move, _chooser in moves)
        if state.is_over and stored.totals is None:
            # The last move came between the two reads.
            stored.totals = state.result().totals
        players = {*(each.player for each in self._parts), *known_players}
        if len(players) < stored.match.rules.players:
            players.update(stored.match.players.all())
        choosers = [chooser for _move, chooser in moves]
        super().__init__(stored, state, choosers, sorted(players, key=stored.seat_of), number=0)
        self._sit()
        # Nothing can have followed a round that this very request finishes.
        self.may_have_a_sequel = self.is_finished

    def state_at(self, turn: int) -> Round:
        return self.round.replay(self._moves()[:turn])

    def read_the_players_again(self) -> None:
        self.players = sorted(self.match.players.all(), key=self.round.seat_of)

    @property
    def following(self) -> StoredRound | None:
        return StoredRound.objects.after(self.round).first()

    def made_the_move_at(self, turn: int) -> bool:
        seats = {self.round.seat_of(part.player) for part in self._parts}
        return 0 <= turn < self.turn and self.state.board.history[turn].seat in seats

    def play(self, move: Move) -> None:
        """Stores a legal move together with the bots' replies."""
        if not self.is_to_move:
            raise MovedOn
        bots = bot_levels(self.round, self.players)
        # Whoever moves is at the table, even if a stand-in has not yet been told.
        bots.pop(self.number, None)
        self._advance(after_bots(self.state.play(move), bots), bots)

    def advance_to(self, after: Round) -> None:
        """Stores the moves that lead on from here: the person's own, and a script's replies."""
        others = (seat for seat in range(self.match.rules.players) if seat != self.number)
        self._advance(after, dict.fromkeys(others))

    def let_a_bot_stand_in(self, level: str) -> None:
        """For the mover, until they are back."""
        absent = self.mover
        absent.level, absent.had_stand_in = level, True
        bots = bot_levels(self.round, self.players)
        after = after_bots(self.state, bots)
        with self.changing_this_position():
            absent.save(update_fields=["level", "had_stand_in"])
            stored = self._store(after, bots)
        self._arrive_at(after, stored)

    def undo(self) -> None:
        """Takes back the seat's last move and the replies to it."""
        if self.mode.is_among_people:
            refusal = _("Between people, a move is taken back only if everyone agrees.")
            raise PermissionDenied(refusal)
        if (turn := self.last_own_turn) is not None:
            self.take_back_to(turn)

    def take_back_to(self, turn: int) -> None:
        with self.changing_this_position():
            self.round.moves.filter(turn__gte=turn).delete()
            self.round.undos, self.round.is_paused = self.round.undos + 1, False
            self.round.undone_from, self.round.undone_to = self.turn, turn
            self.round.save(update_fields=["undos", "is_paused", "undone_from", "undone_to"])
            if not self.mode.is_among_people:
                self.part.mark_helped()
        self._arrive_at(self.state_at(turn))

    @contextmanager
    def changing(self) -> Iterator[bool]:
        """Locks the learner, then the match. Yields whether nothing changed since it was read."""
        with writing_for(self.learner):
            stored = StoredMatch.objects.filter(id=self.match.id)
            is_untouched = stored.filter(version=self.match.version).raise_version() > 0
            if not is_untouched and not stored.filter(ending=self.match.ending).raise_version():
                raise MovedOn if stored.exists() else NoSuchRound
            yield is_untouched
        # Never above the stored one, and equal to it unless something else has changed too.
        self.match.version += 1

    @contextmanager
    def changing_for_everyone(self) -> Iterator[int]:
        """Locks all who are seated, then the match. Yields the learner who has this seat now.

        `players` is read again under the lock. If a seat has changed hands, its new holder is not
        locked, so all is let go and tried again.
        """
        while True:
            locked = self._people()
            with transaction.atomic():
                lock_learners(locked)
                if not StoredMatch.objects.filter(id=self.match.id).raise_version():
                    raise NoSuchRound
                self.read_the_players_again()
                if (learner := self.players[self.number].learner_id) is None:
                    raise NoSuchRound
                if self._people() <= locked:
                    yield learner
                    return

    @contextmanager
    def as_it_was_read(self) -> Iterator[None]:
        """A phrase or someone's return changes the match, but not the position."""
        with self.changing() as is_untouched:
            if not is_untouched and not self._has_the_stored_position():
                raise MovedOn
            yield

    @contextmanager
    def changing_this_position(self) -> Iterator[None]:
        with self.as_it_was_read():
            if self.match.is_cut_short:
                raise MovedOn
            yield

    def _advance(self, after: Round, bots: Mapping[int, str | None]) -> None:
        with self.changing_this_position():
            stored = self._store(after, bots)
        self._arrive_at(after, stored)

    def _store(self, after: Round, bots: Mapping[int, str | None]) -> list[StoredMove]:
        stored = store_moves(self.round, after, since=self.turn, bots=bots)
        presence.note_move(self.match, self.player)
        return stored

    def _people(self) -> set[int]:
        return {player.learner_id for player in self.players if player.learner_id}

    def _has_the_stored_position(self) -> bool:
        has_same_moves = [move for move, _chooser in _stored_moves(self.round.id)] == self._moves()
        return has_same_moves and StoredRound.objects.is_paused_as_read(self.round)

    def _sit(self) -> None:
        by_seat = {self.round.seat_of(part.player): part for part in self._parts}
        mover = None if self.state.is_over else self.state.board.mover
        self.part = self._parts[0] if mover is None else by_seat.get(mover, self._parts[0])
        self.number = self.round.seat_of(self.part.player)

    def _arrive_at(self, state: Round, added: Sequence[StoredMove] = ()) -> None:
        self.state = state
        self.choosers = [*self.choosers, *(move.chooser for move in added)][: self.turn]
        self._sit()

    def _moves(self) -> list[str]:
        return [str(turn.move) for turn in self.state.board.history]


def _stored_moves(round_id: UUID) -> list[tuple[str, str | None]]:
    moves = StoredMove.objects.with_choosers(round_id)
    if not moves and not StoredRound.objects.filter(id=round_id).exists():
        raise NoSuchRound
    return moves
