"""What members are shown of their circles on the rest of the site, and how pages hear of news."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from game.friends.room import Room, RoomStage
from game.serving.locks import writing_for
from game.table.models import Player, StoredMatch
from game.wording.sentences import say
from tutorial.circles.models import Circle, Member, Score
from tutorial.circles.tables import latest_table

#: So soon after the last, a word from a page is not worth a write.
JUST_SEEN = timedelta(seconds=45)
#: In one address: two for each of a learner's circles, or a circle and its games.
MOST_AWAITED = 50


def versions(keys: Collection[UUID]) -> dict[UUID, int]:
    """Of whatever these name: matches, circles and their bells."""
    found = StoredMatch.objects.filter(id__in=keys).versions()
    if rest := set(keys) - found.keys():
        circles = Circle.objects.filter(Q(id__in=rest) | Q(bell__in=rest))
        for key, version, bell, rings in circles.values_list("id", "version", "bell", "rings"):
            found |= {key: version, bell: rings}
    return found


@dataclass(frozen=True)
class Awaited:
    """A page waits for the sum of several versions to rise."""

    versions: Mapping[UUID, int]

    @property
    def address(self) -> str:
        return reverse("circles_live:version", args=[list(self.versions)])

    @property
    def version(self) -> int:
        return sum(self.versions.values())


def memberships(learner: int | None) -> list[Member]:
    """The one that is likeliest to be wanted comes first."""

    def recency(own: Member) -> tuple[bool, datetime]:
        times = (own.joined, own.last_played, own.circle.called_at)
        return own.is_inside, max(filter(None, times))

    own = Member.objects.of(learner).select_related("circle", "rival")
    return sorted(own, key=recency, reverse=True)


def note_presence(learner: int, own: Sequence[Member]) -> None:
    now = timezone.now()
    if due := [each for each in own if not each.last_seen or now - each.last_seen > JUST_SEEN]:
        with writing_for(learner):
            Circle.objects.filter(pk__in=[each.circle_id for each in due]).lock()
            Member.objects.of(learner).filter(pk__in=[each.pk for each in due]).update(
                last_seen=now
            )
            if arrived := [each.circle_id for each in due if not each.is_here]:
                Circle.objects.filter(pk__in=arrived).raise_versions()


def score_in_words(score: Score, other: Member) -> tuple[str, str]:
    """The two numbers, the larger first as it is said, and whose favour they are in."""
    numbers = say(_("{more} to {fewer}"), more=max(score), fewer=min(score))
    if score.won == score.lost:
        return numbers, _("You are level")
    if score.won > score.lost:
        return numbers, _("You lead")
    return numbers, say(_("{name} leads"), name=other.shown_name)


@dataclass(frozen=True)
class Call:
    #: Changes when there is something new to say, so that one that was put aside stays aside.
    key: str
    circle: Circle
    news: str
    label: str
    #: Without one, its button sits down at `table`.
    url: str = ""
    table: UUID | None = None


def waiting_for(own: Member) -> Player | None:
    """Whoever has opened the circle's table, if its call is to this member."""
    room = latest_table(own.circle) if own.is_inside and own.circle.is_calling else None
    return room.host if room and room.has_a_seat_for(own.learner_id) else None


def calls_for(own: Sequence[Member]) -> tuple[list[Call], Awaited]:
    calls: list[Call] = []
    awaited = {each.circle.bell: each.circle.rings for each in own[: MOST_AWAITED // 2]}
    for member in own[: MOST_AWAITED // 2]:
        if member.is_inside and member.circle.is_calling and (room := latest_table(member.circle)):
            if room.is_waiting:
                awaited[room.id] = room.match.version
            calls += _to_the_table(member, room)
    calls += _to_the_door([each for each in own if each.is_keeper])
    return calls, Awaited(awaited)


def _to_the_table(own: Member, room: Room) -> Iterator[Call]:
    circle, player = own.circle, room.player_of(own.learner_id)
    if room.has_a_seat_for(own.learner_id):
        news = say(_("{name} is waiting at the table"), name=room.host.shown_name)
        yield Call(f"{room.id} {circle.called_at}", circle, news, _("Sit down"), table=room.id)
    elif player and not room.match.has_ended:
        has_missed_the_deal = player.last_dealt and player.last_seen < player.last_dealt
        if has_missed_the_deal or (room.stage == RoomStage.FULL and player == room.host):
            url, label = room.get_absolute_url(), _("Back to the table")
            yield Call(
                f"{room.id} {room.stage}", circle, _("Everyone is here"), label, url, room.id
            )


def _to_the_door(keeping: Sequence[Member]) -> Iterator[Call]:
    circles = {each.circle_id: each.circle for each in keeping}
    askers = Member.objects.filter(circle__in=circles, state=Member.State.ASKING).order_by("pk")
    for key, asker in {each.circle_id: each for each in askers}.items():
        news = say(_("{name} asks to join"), name=asker.shown_name)
        yield Call(
            str(asker.pk), circles[key], news, _("Take a look"), circles[key].get_absolute_url()
        )
