"""What needs everyone's yes: taking back, a bot for someone absent, ending early, a rematch."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.functional import cached_property

from game.friends.absence import absent_players
from game.friends.models import Matter, Vote
from game.table import cut_short, dealing
from game.table.models import Player
from game.table.seats import Seat

STAND_IN_LEVEL = "strong"


class Stance(StrEnum):
    ASK = "ask"
    #: Unlike asking, this does nothing once the question has been withdrawn.
    AGREE = "agree"
    #: From whoever asked, it withdraws the question.
    REFUSE = "refuse"


@dataclass(frozen=True)
class Ballot:
    """One matter at the seat's position, as that seat meets it."""

    seat: Seat
    matter: Matter
    votes: list[Vote]

    @staticmethod
    def on_each_matter(seat: Seat) -> dict[Matter, "Ballot"]:
        votes = list(Vote.objects.at(seat.round, seat.turn))
        return {
            matter: Ballot(seat, matter, [vote for vote in votes if vote.matter == matter])
            for matter in Matter
        }

    @cached_property
    def voters(self) -> list[Player]:
        """Nobody absent has a say about an absence."""
        people = [player for player in self.seat.players if player.is_person]
        if self.matter in (Matter.TAKE_BACK, Matter.REMATCH):
            return people
        absent = absent_players(self.seat)
        return [player for player in people if not player.level and player not in absent]

    @property
    def asker(self) -> Player | None:
        return next(iter(self._who_voted(agrees=True)), None)

    @property
    def refuser(self) -> Player | None:
        return next((each for each in self._who_voted(agrees=False) if each in self.voters), None)

    @property
    def awaited(self) -> list[Player]:
        """After a merge one learner may hold two seats, and answers once for both."""
        agreed = {player.learner_id for player in self._who_voted(agrees=True)}
        return [player for player in self.voters if player.learner_id not in agreed]

    @property
    def is_open(self) -> bool:
        return self.asker is not None and self._is_possible

    @property
    def may_ask(self) -> bool:
        """A no stands for the turn, unless whoever said it thinks again."""
        me = self.seat.player
        is_free = self.asker is None and self.refuser in (None, me)
        return is_free and self._is_possible and me in self.voters

    @property
    def turn_to_take_back(self) -> int | None:
        """The asker's last, unless cards have been dealt since."""
        rules, turn = self.seat.match.rules, self.seat.turn
        number = self.seat.players.index(self.asker or self.seat.player)
        last = max(range(number, turn, rules.players), default=None)
        this_deal = turn - turn % rules.moves_in_a_deal
        return last if last is not None and last >= this_deal else None

    def record(self, answer: Stance) -> None:
        me, stored = self.seat.player, self.seat.round.votes.filter(matter=self.matter)
        if answer == Stance.ASK and self.may_ask:
            stored.delete()
            self._store(agrees=True)
        elif not self.is_open or me not in self.voters:
            return
        elif answer == Stance.REFUSE:
            stored.delete()
            if me != self.asker:
                self._store(agrees=False)
        # Two who ask to take back at once mean different moves.
        elif me in self.awaited and (answer == Stance.AGREE or self.matter != Matter.TAKE_BACK):
            self._store(agrees=True)

    def carry_out(self) -> None:
        match self.matter:
            case Matter.TAKE_BACK if (turn := self.turn_to_take_back) is not None:
                self.seat.take_back_to(turn)
            case Matter.STAND_IN:
                self.seat.let_a_bot_stand_in(STAND_IN_LEVEL)
            case Matter.END:
                cut_short.abandon(self.seat)
            case Matter.REMATCH:
                dealing.rematch(self.seat)
        Vote.objects.filter(pk__in=[vote.pk for vote in self.votes]).delete()

    @property
    def _is_possible(self) -> bool:
        seat = self.seat
        if self.matter == Matter.REMATCH:
            is_whole = all(player.state != Player.State.GONE for player in seat.players)
            return seat.match.has_ended and is_whole and seat.following is None
        if seat.is_finished:
            return False
        if self.matter == Matter.TAKE_BACK:
            has_stand_in = any(player.level for player in self.voters)
            return self.turn_to_take_back is not None and not has_stand_in
        return not seat.round.is_paused and seat.mover in absent_players(seat)

    def _who_voted(self, *, agrees: bool) -> list[Player]:
        players = {player.pk: player for player in self.seat.players}
        return [players[vote.player_id] for vote in self.votes if vote.agrees == agrees]

    def _store(self, *, agrees: bool) -> None:
        self.seat.round.votes.create(
            turn=self.seat.turn, player=self.seat.player, matter=self.matter, agrees=agrees
        )


def vote(seat: Seat, matter: Matter, answer: Stance) -> None:
    """The last yes carries the matter out, in a transaction of its own since bots may think."""
    with seat.as_it_was_read():
        Ballot.on_each_matter(seat)[matter].record(answer)
        ballot = Ballot.on_each_matter(seat)[matter]
        if matter == Matter.TAKE_BACK:
            seat.round.is_paused = ballot.is_open
            seat.round.save(update_fields=["is_paused"])
    if ballot.is_open and not ballot.awaited:
        ballot.carry_out()
