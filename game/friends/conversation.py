"""What a seat's page shows of the other people, as plain values with no hidden card in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from django.utils.translation import gettext as _

from game.friends.consent import ABOUT_AN_ABSENCE, Ballot
from game.friends.models import Matter
from game.friends.talk import Talk
from game.table.models import Player, StoredMatch, StoredRound
from game.table.scene import Scene
from game.table.seats import Seat
from game.wording.sentences import say


@dataclass(frozen=True)
class Onward:
    news: str
    #: Of the way there.
    label: str
    url: str

    @staticmethod
    def beyond(seat: Seat) -> "Onward | None":
        """For a seat whose round has been followed by another."""
        return _to_a_rematch(seat) if seat.match.has_ended else _to_a_later_round(seat)


def _to_a_rematch(seat: Seat) -> Onward | None:
    """This page hears nothing of another match, so it does not say whose turn it is there."""
    if not StoredMatch.objects.filter(rematch_of=seat.match).exists():
        return None
    series = StoredRound.objects.filter(
        match__players__learner=seat.learner, match__players__link_seed=seat.player.link_seed
    )
    latest = series.filter(match__rematch=None).order_by("number").last()
    if latest is None:
        return None
    news = _("Play has gone on to a rematch")
    return Onward(news, _("Go to the rematch"), latest.get_absolute_url())


def _to_a_later_round(seat: Seat) -> Onward | None:
    if (latest := StoredRound.objects.latest_of(seat.match.id)) is None:
        return None
    turn, own = latest.moves.count(), latest.seat_of(seat.player)
    is_next = latest.number == seat.round.number + 1
    if latest.totals is None and turn % len(seat.players) == own:
        news = _("Your turn in the next round") if is_next else _("Your turn in round {number}")
    elif is_next and turn < own:
        news = _("The next round is dealt")
    else:
        news = _("Play has gone on to round {number}")
    label = _("Next round") if is_next else _("Back to the table")
    return Onward(say(news, number=latest.number), label, latest.get_absolute_url())


@dataclass(frozen=True)
class Proposal:
    matter: str
    #: By first seat. An answer names it, so that it cannot count for another's request.
    asker: int
    text: str
    #: Those that would be taken back.
    moves: list[str]
    #: False for a reader who has said yes, and waits for the rest.
    awaits_reader: bool

    @property
    def is_rematch(self) -> bool:
        return self.matter == Matter.REMATCH


@dataclass(frozen=True)
class Conversation:
    questions: list[Proposal]
    #: What has come of the latest requests.
    outcomes: list[str]
    may_take_back: bool
    may_offer_rematch: bool
    #: What the reader may propose while the mover is absent.
    remedies: list[str]
    mover: str
    has_stand_in: bool
    stood_in_for: list[str]
    #: Whether the match has ended and no rematch has begun.
    is_at_the_end: bool
    onward: Onward | None
    talk: Talk

    @property
    def take_back(self) -> Proposal | None:
        return next((each for each in self.questions if each.matter == Matter.TAKE_BACK), None)

    @property
    def rematch(self) -> Proposal | None:
        return next((each for each in self.questions if each.is_rematch), None)

    @property
    def absence_proposals(self) -> list[Proposal]:
        return [each for each in self.questions if each.matter in ABOUT_AN_ABSENCE]

    @property
    def asks_about_an_absence(self) -> bool:
        return bool(self.absence_proposals or self.remedies or self.has_stand_in)

    @staticmethod
    def of(seat: Seat, scene: Scene) -> "Conversation":
        ballots = Ballot.on_each_matter(seat)
        remedies = [each for each in ABOUT_AN_ABSENCE if ballots[each].may_ask]
        is_followed = seat.is_finished and seat.following is not None
        outcomes = [*_taken_back(seat), *chain(*map(_refusals, ballots.values()))]
        return Conversation(
            questions=[
                _question(ballot, ballot.asker, scene)
                for ballot in ballots.values()
                if ballot.asker and ballot.is_open
            ],
            # Under a new request, they would seem to be its answer.
            outcomes=[] if ballots[Matter.TAKE_BACK].is_open else outcomes,
            may_take_back=ballots[Matter.TAKE_BACK].may_ask,
            may_offer_rematch=ballots[Matter.REMATCH].may_ask,
            remedies=list(remedies),
            mover=seat.mover.shown_name,
            has_stand_in=bool(seat.player.level) and not seat.match.has_ended,
            stood_in_for=[
                player.shown_name
                for player in seat.players
                if player.has_stand_in and player != seat.player and not seat.is_finished
            ],
            is_at_the_end=seat.match.has_ended and not is_followed,
            onward=Onward.beyond(seat) if is_followed else None,
            talk=Talk.at(seat),
        )


def _question(ballot: Ballot, asker: Player, scene: Scene) -> Proposal:
    seat, awaited = ballot.seat, ballot.awaited
    since = ballot.turn_to_take_back if ballot.matter == Matter.TAKE_BACK else None
    moves = [] if since is None else list(map(scene.told, range(since, seat.turn)))
    # With nobody awaited, the last voter has left or the server stopped: one more yes settles it.
    awaits_reader = seat.player in awaited or not awaited
    if awaits_reader:
        sentence = {
            Matter.TAKE_BACK: (
                _("{asker} asks to take back this move. Agreed?")
                if len(moves) == 1
                else _("{asker} asks to take back these {count} moves. Agreed?")
            ),
            Matter.STAND_IN: _("{asker} suggests that a bot plays until {mover} is back. Agreed?"),
            Matter.END: _("{asker} suggests ending the match, as {mover} has gone. Agreed?"),
            Matter.REMATCH: _("{asker} offers a rematch. Will you play?"),
        }[ballot.matter]
    else:
        sentence = {
            Matter.TAKE_BACK: (
                _("Taking back this move: waiting for {awaited}.")
                if len(moves) == 1
                else _("Taking back these {count} moves: waiting for {awaited}.")
            ),
            Matter.STAND_IN: _("A bot for {mover}: waiting for an answer from {awaited}."),
            Matter.END: _("Ending the match: waiting for an answer from {awaited}."),
            Matter.REMATCH: _("Rematch: waiting for an answer from {awaited}."),
        }[ballot.matter]
    text = say(
        sentence,
        asker=asker.shown_name,
        count=len(moves),
        mover=seat.mover.shown_name,
        awaited=[player.shown_name for player in awaited],
    )
    return Proposal(ballot.matter, asker.first_seat, text, moves, awaits_reader)


def _taken_back(seat: Seat) -> list[str]:
    """Told until every seat has moved since, so that no slow page misses it."""
    turn, players = seat.round.undone_to, seat.players
    count, asker = seat.round.undone_from - turn, players[turn % len(players)]
    if not count or seat.turn - turn >= len(players) or seat.is_finished:
        return []
    if asker == seat.player:
        sentence = (
            _("You took back your move.") if count == 1 else _("You took back {count} moves.")
        )
    else:
        sentence = (
            _("{name} took back a move.") if count == 1 else _("{name} took back {count} moves.")
        )
    return [say(sentence, name=asker.shown_name, count=count)]


def _refusals(ballot: Ballot) -> Iterator[str]:
    """Once the round has ended, only the answer to a rematch is still news."""
    reader = ballot.seat.player
    if ballot.seat.is_finished and ballot.matter != Matter.REMATCH:
        return
    for refuser, against in ballot.refusals:
        if ballot.matter == Matter.REMATCH:
            sentence = _("{name} does not want a rematch just now.")
        elif ballot.matter in ABOUT_AN_ABSENCE:
            sentence = _("{name} would rather wait.")
        elif against in (None, reader):
            sentence = _("{name} did not agree to take your move back.")
        else:
            sentence = _("{name} did not let {asker} take back.")
        if refuser != reader:
            yield say(sentence, name=refuser.shown_name, asker=against and against.shown_name)
