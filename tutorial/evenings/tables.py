"""The ways in which a table can play its game: on a score sheet, on one phone, or on several."""

from contextlib import suppress
from uuid import uuid4

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from game.friends.room import Closed, Person, Room, RoomStage, open_room, start_on_one_phone
from game.referee.models import ScoreSheet, start_sheet
from game.serving.locks import writing_for
from game.table.models import MatchQuerySet, StoredMatch, StoredRound
from tutorial.evenings import hosting
from tutorial.evenings.log import Opened
from tutorial.evenings.models import MOST_ENTRIES_FOR_TABLES, TOO_LONG, Evening
from tutorial.evenings.tournament import Game, Tournament


class _Overtaken(Exception):
    """Someone else opened a match for the game first."""


def own_sheet(learner: int | None, evening: Evening, game: Game) -> ScoreSheet | None:
    return (
        ScoreSheet.objects.kept_by(learner).filter(occasion=evening.occasion_of(game.key)).first()
    )


def sheet_for(learner: int, evening: Evening, tournament: Tournament, game: Game) -> ScoreSheet:
    names, form_id = tournament.names(game.seats), evening.source_of(game.key)
    return own_sheet(learner, evening, game) or start_sheet(
        learner, names, evening.rules, form_id, evening.occasion_of(game.key)
    )


def deal_on_one_phone(
    learner: int, evening: Evening, tournament: Tournament, game: Game
) -> StoredRound:
    with writing_for(learner):
        own = _going_on(game).played_by(learner).filter(way=StoredMatch.Way.ON_ONE_PHONE)
        if (match := own.first()) and (latest := StoredRound.objects.latest_of(match.id)):
            return latest
        people = list(map(Person, tournament.names(game.seats)))
        dealt = start_on_one_phone(learner, people, evening.rules, uuid4())
        _note(evening, Opened(game.key, dealt.match_id.hex))
    return dealt


def sit_down(learner: int, evening: Evening, game_key: str, seat: int) -> Room:
    """In this seat of the game's table by link. Two who tap at once get the same table.

    Raises `ValidationError` if the seat is another's.
    """
    while True:
        tournament = evening.replay()
        game = tournament.drawn[game_key]
        person = Person(tournament.guests[game.seats[seat]].name)
        with suppress(_Overtaken, Closed), writing_for(learner):
            if (found := _room_of(game)) is None:
                room = open_room(learner, person, evening.rules, False, uuid4())
                _note(evening, Opened(game.key, room.id.hex, seat), after=len(game.matches))
                return room
            room, first_seat = found
            own_seat = (seat - first_seat) % len(game.seats)
            if not room.player_of(learner):
                if not room.is_waiting or room.players[own_seat].is_person:
                    raise ValidationError(_("Someone has sat down under that name already."))
                room.sit(learner, person, own_seat)
            return room


def _going_on(game: Game) -> MatchQuerySet:
    matches = StoredMatch.objects.filter(id__in=[each.match for each in game.matches])
    return matches.filter(ending=StoredMatch.Ending.NOT_YET)


def _room_of(game: Game) -> tuple[Room, int] | None:
    """With the seat of whoever opened it."""
    first_seats = {each.match: each.first_seat for each in game.matches}
    for match in _going_on(game).by_link():
        room = Room(match.id)
        is_dealt = room.stage == RoomStage.DEALT and not any(each.is_bot for each in room.players)
        if room.is_waiting or is_dealt:
            return room, first_seats[match.id.hex]
    return None


def _note(evening: Evening, opened: Opened, after: int | None = None) -> None:
    """`after` is how many matches the game was seen to have."""
    if (desk := hosting.locked(evening.id)) is None:
        raise hosting.NoSuchEvening
    if after not in (None, len(desk.tournament.drawn[opened.game].matches)):
        raise _Overtaken
    if desk.evening.version >= MOST_ENTRIES_FOR_TABLES:
        raise PermissionDenied(TOO_LONG)
    desk.write(opened)
