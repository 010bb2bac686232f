"""A circle's games: its open table, those that go on, and those in one room."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from game.friends.models import Vote
from game.friends.room import Closed, Room, RoomStage, open_room, start_on_one_phone
from game.referee.models import ScoreSheet, start_sheet
from game.rules.ruleset import Rules
from game.serving.locks import writing_for
from game.table.models import Participation, Player, StoredMatch, StoredRound
from tutorial.circles import lineups, membership, results
from tutorial.circles.membership import Roster
from tutorial.circles.models import Circle, Member

MOST_GAMES_SHOWN = 20
#: For so long after the deal, Play is taken for a second tap, and leads to the same game.
JUST_DEALT = timedelta(minutes=2)


class _Overtaken(Exception):
    """Someone else opened the circle's table first."""


def latest_table(circle: Circle) -> Room | None:
    with suppress(StoredMatch.DoesNotExist):
        return Room(circle.table_id) if circle.table_id else None
    return None


def sit_down(circle_id: UUID, learner: int, form_id: UUID, chosen: UUID | None) -> Room:
    """At the circle's open table, or else at a new one. Two who tap at once get the same table.

    A table that was left standing is sat at only if it is the `chosen` one.
    Raises `ValidationError` if someone from outside sits there under the member's name.
    """
    while True:
        roster = membership.read(circle_id)
        own, room = roster.member(learner), latest_table(roster.circle)
        with suppress(Closed, _Overtaken, StoredMatch.DoesNotExist), writing_for(learner):
            if room is None or not _is_for(room, roster, learner, chosen):
                # The id of the table before it keeps an old page's form from naming an old table.
                new_id = UUID(int=form_id.int ^ (room.id.int if room else 0))
                room = open_room(learner, own.at_a_table, roster.circle.rules, False, new_id)
            elif not room.player_of(learner):
                room.sit(learner, own.at_a_table)
            now = membership.locked(circle_id)
            now.member(learner)
            if now.circle.table_id != roster.circle.table_id:
                raise _Overtaken
            now.circle.table_id, now.circle.called_at = room.id, timezone.now()
            now.circle.save(update_fields=["table", "called_at"])
            now.ring()
            return room


def is_open(room: Room | None, roster: Roster) -> bool:
    """Whether someone is waiting there for the others, and has not merely left it standing."""
    if room is None or room.stage != RoomStage.OPEN:
        return False
    host = roster.of(room.host.learner_id)
    return roster.circle.is_calling or (host is not None and host.is_here)


def _is_for(room: Room, roster: Roster, learner: int, chosen: UUID | None) -> bool:
    if not (player := room.player_of(learner)):
        return is_open(room, roster) or (room.id == chosen and room.stage == RoomStage.OPEN)
    if player.last_dealt is None:
        return room.is_waiting
    return not room.match.has_ended and timezone.now() - player.last_dealt < JUST_DEALT


def game_to_go_back_to(roster: Roster, own: Member) -> StoredRound | None:
    """One that is unfinished, or whose rematch is offered, if all its other people are here."""
    here = [each for each in roster.inside if each.is_here or each == own]
    seats = Player.objects.of(own.learner_id).by_link()
    unfinished = seats.filter(ending=StoredMatch.Ending.NOT_YET).values_list("match", flat=True)
    offers = Vote.objects.rematches_offered_to(own.learner_id or 0)
    waiting = [*unfinished, *offers.values_list("round__match", flat=True)]
    match = results.matches_among(here, match__in=waiting).order_by("last_moved").last()
    return StoredRound.objects.latest_of(match.id) if match else None


@dataclass(frozen=True)
class Game:
    """One by link that goes on, as a member sees it listed."""

    names: list[str]
    #: None between two rounds.
    mover: Player | None
    is_own: bool
    is_own_turn: bool
    url: str


def going_on(roster: Roster) -> list[StoredMatch]:
    """The latest to be moved in come first."""
    unfinished = {"ending": StoredMatch.Ending.NOT_YET, "last_dealt__isnull": False}
    matches = results.matches_among(roster.inside, **unfinished)
    return list(matches.order_by("-last_moved")[:MOST_GAMES_SHOWN])


def games(roster: Roster, reader: Member, matches: Sequence[StoredMatch]) -> list[Game]:
    """The reader's own come first."""
    parts = Participation.objects.in_matches(matches).with_turn()
    found = []
    for part in reversed(parts.prefetch_related("round__match__players").latest_of_each_match()):
        stored, players = part.round, part.round.match.players.all()
        mover = None if stored.totals else stored.mover_at(part.turn)
        is_own = any(each.learner_id == reader.learner_id for each in players)
        watch = reverse("circles:watch", args=[roster.circle.id, stored.match_id])
        names = [each.shown_name for each in sorted(players, key=lambda each: each.number)]
        is_own_turn = mover is not None and mover.learner_id == reader.learner_id
        url = stored.get_absolute_url() if is_own else watch
        found.append(Game(names, mover, is_own, is_own_turn, url))
    return sorted(found, key=lambda game: not game.is_own)


def start_together(
    scorer: Member, players: Sequence[Member], rules: Rules, form_id: UUID, *, on_a_sheet: bool
) -> StoredRound | ScoreSheet:
    """A game on the scorer's phone, or a sheet for real cards, that counts in their circle."""
    learner = scorer.learner_id or 0
    with membership.changing(scorer.circle_id, learner) as roster:
        lineups.line_up(roster.member(learner), players)
        if on_a_sheet:
            return start_sheet(learner, [each.plain_name for each in players], rules, form_id)
        people = [each.at_a_table for each in players]
        return start_on_one_phone(learner, people, rules, form_id)
