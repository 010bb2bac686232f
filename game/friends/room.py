"""A table for several people: a waiting room that a link fills, or one phone passed round."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.friends.models import Invitation
from game.rules.ruleset import Rules
from game.serving import limits
from game.serving.forms import new_id, refuse_namesake
from game.serving.locks import writing_for
from game.table import dealing
from game.table.characters import characters_unlike
from game.table.models import Player, StoredMatch, StoredRound
from game.table.storing import end_match
from game.wording.sentences import say

HOSTS_SEAT, PARTNERS_SEAT = 0, 2


class Person(NamedTuple):
    """What someone chose to go by."""

    name: str | None
    face: str | None = None

    @staticmethod
    def as_last_time(learner: int | None) -> "Person":
        return Person(Player.objects.last_name_of(learner), Player.objects.last_face_of(learner))


class RoomStage(StrEnum):
    OPEN = "open"
    FULL = "full"
    DEALT = "dealt"
    EXPIRED = "expired"
    CANCELLED = "cancelled"


class Closed(Exception):
    """The room was full, dealt, expired or cancelled by the time that it was locked."""


class Room:
    def __init__(self, match_id: UUID) -> None:
        self.id = match_id
        self._read()

    def get_absolute_url(self) -> str:
        return reverse("friends:room", args=[self.id])

    @property
    def host(self) -> Player:
        return self.players[HOSTS_SEAT]

    @property
    def empty_seats(self) -> list[Player]:
        return [player for player in self.players if not player.is_person]

    @property
    def stage(self) -> RoomStage:
        if self.invitation is None:
            return RoomStage.DEALT
        if self.match.ending != StoredMatch.Ending.NOT_YET or not self.host.is_person:
            return RoomStage.CANCELLED
        if self.invitation.expires <= timezone.now():
            return RoomStage.EXPIRED
        return RoomStage.OPEN if self.empty_seats else RoomStage.FULL

    @property
    def is_waiting(self) -> bool:
        return self.stage in (RoomStage.OPEN, RoomStage.FULL)

    def player_of(self, learner: int | None) -> Player | None:
        return next((each for each in self.players if learner and each.learner_id == learner), None)

    def has_a_seat_for(self, learner: int | None) -> bool:
        return self.stage == RoomStage.OPEN and not self.player_of(learner)

    def sit(self, learner: int, person: Person, seat: int | None = None) -> None:
        """The last to sit starts the round, unless the host has partners to arrange.

        Whoever names a `seat` knows their place, and leaves nothing to arrange.
        Raises `ValidationError` for a name that is another's.
        """
        with self._changing(learner):
            if self.player_of(learner):
                return
            free = (each for each in self.empty_seats if seat in (None, each.first_seat))
            if (player := next(free, None)) is None:
                raise Closed
            dealing.refuse_without_room(learner)
            names = {each.number: each.name for each in self.players}
            refuse_namesake(names | {player.number: person.name}, player.number)
            # A new key, so that a button that names whoever sat here before does nothing.
            player.delete()
            _seat(player, learner, person).save(force_insert=True)
            if not self.empty_seats and (seat is not None or not self.match.rules.partners):
                self._deal(learner)

    def free(self, learner: int, player_id: int) -> None:
        """A friend may stand up, and the host may free any friend's seat."""
        with self._changing(learner):
            friend = self.match.players.filter(pk=player_id).exclude(pk=self.host.pk)
            if learner != self.host.learner_id:
                friend = friend.filter(learner=learner)
            friend.vacate(Player.State.FREE)

    def make_partner(self, host: int, player_id: int) -> None:
        with self._changing_as_host(host):
            chosen = next((each for each in self.players[1:] if each.pk == player_id), None)
            if chosen and self.match.rules.partners and chosen.first_seat != PARTNERS_SEAT:
                former, vacated = self.players[PARTNERS_SEAT], chosen.first_seat
                # No two may share a seat even for a moment, so one steps aside first.
                aside = len(self.players)
                for player, seat in ((chosen, aside), (former, vacated), (chosen, PARTNERS_SEAT)):
                    player.first_seat = seat
                    player.save(update_fields=["first_seat"])

    def deal(self, host: int, level: str | None) -> None:
        """Bots of this level take the empty seats. With no level, it deals only to a full table."""
        with self._changing_as_host(host):
            if level is None and self.empty_seats:
                return
            names = (each.name for each in self.players)
            characters = characters_unlike(names, level) if level else []
            for player, character in zip(self.empty_seats, characters, strict=False):
                player.state, player.level, player.number = Player.State.BOT, level, character
                player.save(update_fields=["state", "level", "number"])
            self._deal(host)

    def cancel(self, host: int) -> None:
        with self._changing_as_host(host):
            end_match(self.match, StoredMatch.Ending.ABANDONED)

    def _deal(self, learner: int) -> None:
        Invitation.objects.filter(match=self.id).delete()
        dealing.deal_first_round(learner, self.match, self.players)

    def _read(self) -> None:
        self.match = StoredMatch.objects.by_link().select_related("invitation").get(id=self.id)
        self.invitation: Invitation | None = getattr(self.match, "invitation", None)
        self.players = list(self.match.players.order_by("first_seat"))

    @contextmanager
    def _changing(self, learner: int) -> Iterator[None]:
        with writing_for(learner):
            StoredMatch.objects.filter(id=self.id).raise_version()
            self._read()
            if not self.is_waiting:
                raise Closed
            yield

    @contextmanager
    def _changing_as_host(self, learner: int) -> Iterator[None]:
        with self._changing(learner):
            if learner != self.host.learner_id:
                raise PermissionDenied(_("Only whoever opened this table can do that."))
            yield


def open_room(host: int, person: Person, rules: Rules, allows_help: bool, form_id: UUID) -> Room:
    """The same form from the same host opens one room."""
    match_id = new_id(form_id, host, person, rules, allows_help)
    with writing_for(host):
        if not StoredMatch.objects.filter(id=match_id).exists():
            _refuse_past_limit(host)
            way = StoredMatch.Way.BY_LINK
            match = StoredMatch.objects.create(
                id=match_id, switches=rules.switches(), way=way, allows_help=allows_help
            )
            players = [
                match.new_player(first_seat=seat, number=seat, state=Player.State.FREE)
                for seat in range(rules.players)
            ]
            _seat(players[HOSTS_SEAT], host, person)
            Player.objects.bulk_create(players)
            Invitation.objects.create(match=match)
    return Room(match_id)


def _seat(player: Player, learner: int, person: Person) -> Player:
    player.state, player.learner_id = Player.State.PERSON, learner
    player.name, player.face = person
    player.link_seed, player.last_seen = secrets.token_hex(16), timezone.now()
    return player


def _refuse_past_limit(host: int) -> None:
    dealing.refuse_without_room(host)
    if Invitation.objects.open().seating(host).count() >= limits.MOST_OPEN_INVITATIONS:
        refusal = _("You already have {most} open invitations. Cancel one first.")
        raise PermissionDenied(say(refusal, most=limits.MOST_OPEN_INVITATIONS))


def last_on_one_phone(learner: int | None) -> list[Player]:
    """The players of the learner's latest match on one phone, as they were first seated."""
    own = Player.objects.of(learner).filter(way=StoredMatch.Way.ON_ONE_PHONE)
    latest = own.order_by("-last_dealt").values("match")[:1]
    players = Player.objects.filter(match__in=latest).select_related("match")
    return list(players.order_by("number")) if learner else []


def start_on_one_phone(
    learner: int, people: Sequence[Person], rules: Rules, form_id: UUID
) -> StoredRound:
    """The same form from the same learner starts one match."""
    match_id = new_id(form_id, learner, people, rules)
    with writing_for(learner):
        if started := StoredRound.objects.latest_of(match_id):
            return started
        way = StoredMatch.Way.ON_ONE_PHONE
        match = StoredMatch.objects.create(
            id=match_id, switches=rules.switches(), way=way, allows_help=False
        )
        players = [
            match.new_player(
                first_seat=seat,
                number=seat,
                state=Player.State.PERSON,
                learner_id=learner,
                name=person.name,
                face=person.face,
            )
            for seat, person in enumerate(people)
        ]
        return dealing.deal_first_round(learner, match, Player.objects.bulk_create(players))
