"""What needs everyone's yes: taking back, a bot for someone absent, ending early, a rematch."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.friends.models import Matter, Vote
from game.table import cut_short, dealing, presence
from game.table.models import Player
from game.table.seats import Seat
from game.table.shown_position import ShownPosition
from game.wording.sentences import say

STAND_IN_LEVEL = "strong"
ABOUT_AN_ABSENCE = (Matter.STAND_IN, Matter.END)


class Overtaken(Exception):
    """What the page asked or answered no longer fits the table. The message says why."""

    def __init__(self, why: str = "") -> None:
        super().__init__(why or _("The game had moved on. This is the table now."))


class Stance(StrEnum):
    ASK = "ask"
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
        # What was said of an absence is void once the mover has been back.
        votes = [
            vote
            for vote in Vote.objects.at(seat.round, seat.turn)
            if vote.matter not in ABOUT_AN_ABSENCE or vote.cast_at >= seat.mover.last_seen
        ]
        return {
            matter: Ballot(seat, matter, [vote for vote in votes if vote.matter == matter])
            for matter in Matter
        }

    @cached_property
    def voters(self) -> list[Player]:
        """Nobody absent has a say about an absence."""
        people = [player for player in self.seat.players if player.is_person]
        if self.matter not in ABOUT_AN_ABSENCE:
            return people
        absent = absent_players(self.seat)
        return [player for player in people if not player.level and player not in absent]

    @property
    def asker(self) -> Player | None:
        return next((self._player(vote.player_id) for vote in self.votes if vote.agrees), None)

    @property
    def refusals(self) -> list[tuple[Player, Player | None]]:
        """Who said no, and to whom if it stands against that asker alone."""
        noes = (vote for vote in self.votes if not vote.agrees)
        pairs = (
            (self._player(no.player_id), self._player(no.against_id) if no.against_id else None)
            for no in noes
        )
        return [(refuser, against) for refuser, against in pairs if refuser in self.voters]

    @property
    def awaited(self) -> list[Player]:
        """After a merge one learner may hold two seats, and answers once for both."""
        agreed = {self._player(vote.player_id).learner_id for vote in self.votes if vote.agrees}
        return [player for player in self.voters if player.learner_id not in agreed]

    @property
    def is_open(self) -> bool:
        return self.asker is not None and self._is_possible

    @property
    def may_ask(self) -> bool:
        """A no stands for the turn, unless whoever said it thinks again."""
        me = self.seat.player
        is_refused = any(who != me and against in (None, me) for who, against in self.refusals)
        return self.asker is None and not is_refused and self._is_possible and me in self.voters

    @property
    def turn_to_take_back(self) -> int | None:
        """The asker's last, unless cards have been dealt since."""
        rules, turn = self.seat.match.rules, self.seat.turn
        number = self.seat.players.index(self.asker or self.seat.player)
        last = max(range(number, turn, rules.players), default=None)
        this_deal = turn - turn % rules.moves_in_a_deal
        return last if last is not None and last >= this_deal else None

    def ask(self, shown: ShownPosition) -> None:
        """To ask what another has asked is a yes, except that each takes back a different move."""
        seat, is_take_back = self.seat, self.matter == Matter.TAKE_BACK
        is_as_shown = shown.shows_the_last_own_move if is_take_back else shown.is_on_the_table
        if not is_as_shown(seat):
            raise Overtaken
        if self.may_ask:
            self._clear()
            self._store(agrees=True)
        elif self.is_open and self.asker:
            if is_take_back and self.asker != seat.player:
                sentence = _("{name} asked first. Answer that, and then you can ask.")
                raise Overtaken(say(sentence, name=self.asker.shown_name))
            self._agree()
        elif is_take_back and self.turn_to_take_back is None and not seat.is_finished:
            raise Overtaken(_("New cards have been dealt, so that move cannot be taken back."))
        elif not self._is_possible:
            raise Overtaken

    def answer(self, shown: ShownPosition, asker: int | None, *, agrees: bool) -> None:
        """It counts only for the request that its page showed, named by the asker's first seat."""
        is_as_shown = shown.is_on_the_table(self.seat)
        if not self.is_open or not self.asker:
            raise Overtaken(_("That request is over.") if is_as_shown else "")
        if not is_as_shown or self.asker.first_seat != asker:
            raise Overtaken(_("Your answer was to an earlier request, and did not count."))
        if agrees:
            self._agree()
        elif self.seat.player in self.voters:
            self._clear()
            if self.seat.player != self.asker:
                against = self.asker if self.matter == Matter.TAKE_BACK else None
                self._store(agrees=False, against=against)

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

    def _player(self, key: int) -> Player:
        return next(player for player in self.seat.players if player.pk == key)

    def _agree(self) -> None:
        if self.seat.player in self.awaited:
            self._store(agrees=True)

    def _clear(self) -> None:
        """A no to one person's take-back outlasts the others' requests."""
        standing = [vote.pk for vote in self.votes if vote.against_id]
        self.seat.round.votes.filter(matter=self.matter).exclude(pk__in=standing).delete()

    def _store(self, *, agrees: bool, against: Player | None = None) -> None:
        seat = self.seat
        seat.round.votes.create(
            turn=seat.turn, player=seat.player, matter=self.matter, agrees=agrees, against=against
        )


def vote(
    seat: Seat, shown: ShownPosition, matter: Matter, answer: Stance, asker: int | None
) -> None:
    """The last yes carries the matter out. Where bots may think, that is after the lock is gone."""
    with seat.as_it_was_read():
        seat.read_the_players_again()
        before = Ballot.on_each_matter(seat)[matter]
        if answer == Stance.ASK:
            before.ask(shown)
        else:
            before.answer(shown, asker, agrees=answer == Stance.AGREE)
        ballot = Ballot.on_each_matter(seat)[matter]
        if matter == Matter.TAKE_BACK:
            seat.round.is_paused = ballot.is_open
            seat.round.save(update_fields=["is_paused"])
        is_agreed = ballot.is_open and not ballot.awaited
        if is_agreed and matter in (Matter.TAKE_BACK, Matter.END):
            ballot.carry_out()
            return
    if is_agreed:
        ballot.carry_out()


def absent_players(seat: Seat) -> list[Player]:
    """Those not seen for five minutes, and those who deleted their data. Never the reader."""
    long_gone = presence.long_gone(seat.match, seat.players)
    return [
        player
        for player in seat.players
        if player.learner_id != seat.learner
        and (player.pk in long_gone or player.state == Player.State.GONE)
    ]
