"""Starting an evening, and every change to it. Asked for twice, each is made once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from random import SystemRandom
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _

from game.rules.ruleset import Rules
from game.serving import limits
from game.serving.errors import NotFound, NotYours
from game.serving.forms import new_id
from game.serving.locks import writing_for
from game.wording.names import isolated
from game.wording.reading.names import likeness
from game.wording.sentences import say
from tutorial.circles import results
from tutorial.circles.models import Circle, Member, Result
from tutorial.evenings import draws, guests, log
from tutorial.evenings.log import Guest, Listed, Planned, Scored
from tutorial.evenings.models import (
    MOST_ENTRIES,
    TOO_LONG,
    TOO_MANY_EVENINGS,
    Entry,
    Evening,
    code_from,
    id_of,
)
from tutorial.evenings.tournament import Game, Tournament

_rng = SystemRandom()


class NoSuchEvening(NotFound):
    def __init__(self) -> None:
        super().__init__(_("There is no such tournament. Ask the host for its link."))


@dataclass(frozen=True)
class Setup:
    """What a host chooses."""

    names: Sequence[str]
    rules: Rules
    is_knockout: bool = False
    draws_partners: bool = False
    stages: int | None = None


class Desk:
    """An evening under its lock, and the one way to add to its log."""

    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self._events = evening.events()
        self.tournament = evening.replay(self._events)

    def write(self, event: log.Event | None) -> None:
        if event is None:
            return
        if self.evening.version >= MOST_ENTRIES or self.tournament.last_drawn >= log.MOST_STAGES:
            raise PermissionDenied(TOO_LONG)
        number, key = self.evening.version, guests.new_key(_rng)
        self.evening.append([Entry(number=number, key=key, event=log.written(event))])
        self._events.append(event)
        self.tournament = self.evening.replay(self._events)

    def score(self, game: Game, score: Scored) -> None:
        if score != (game.score or replace(score, totals=(), winner=None)):
            self.write(score)
            if game.is_decided or score.winner is not None:
                count_in_the_circle(self.evening, self.tournament)
            if game.is_decided and self.evening.is_knockout:
                self.seat_the_idle()

    def add(self, names: Sequence[str]) -> None:
        """It raises `ValidationError` if they cannot join, as do the next three."""
        if not self.tournament.takes_newcomers:
            raise ValidationError(_("It is too late for anyone new to join."))
        for name in names:
            if self.namesake(name):
                refusal = _("{name} is on the list already. If this is someone else, add a word.")
                raise ValidationError(say(refusal, name=isolated(name)))
        self._change(guests.arrivals(names, _rng))

    def see_off(self, guest: Guest, substitute: str | None = None) -> None:
        """A `substitute` is new, or is free to take their place in the team."""
        changed = [guest._replace(has_left=True)]
        if substitute and not guest.has_left:
            known = self.namesake(substitute)
            if known and (known.team == guest.team or not self.tournament.is_free(known)):
                refusal = _("{name} is playing already. If this is someone else, add a word.")
                raise ValidationError(say(refusal, name=isolated(known.name)))
            (other,) = [known] if known else guests.arrivals([substitute], _rng)
            changed.append(other._replace(team=guest.team, has_left=False))
        if not guest.has_left:
            self._change(changed)

    def bring_back(self, guest: Guest) -> None:
        if guest.has_left:
            self._change([guest._replace(has_left=False)])

    def rename(self, guest: Guest, name: str) -> None:
        if self.namesake(name) not in (None, guest):
            raise ValidationError(_("Two players have the same name. Change one."))
        if name != guest.name:
            self.write(Listed([guest._replace(name=name)]))
            count_in_the_circle(self.evening, self.tournament)

    def namesake(self, name: str) -> Guest | None:
        own, everyone = likeness(name), self.tournament.guests.values()
        return next((each for each in everyone if likeness(each.name) == own), None)

    def go_on(self) -> None:
        """To the next stage, or back to an evening that was stopped, or one stage past its end."""
        was = self.tournament
        if was.is_stopped:
            self.write(Planned(was.plan.stages))
            self.seat_the_idle()
        elif was.is_between_stages and len(was.in_play) > 1:
            if was.is_over:
                self.write(Planned(len(was.stages) + 1))
            self.write(draws.next_stage(self.tournament))

    def stop(self) -> None:
        if not (self.tournament.is_over or self.evening.is_knockout):
            self.write(Planned(self.tournament.plan.stages, is_stopped=True))

    def seat_the_idle(self) -> None:
        self.write(draws.more_tables(self.tournament))

    def _change(self, changed: Sequence[Guest]) -> None:
        everyone = (self.tournament.guests | {each.key: each for each in changed}).values()
        if sum(not each.has_left for each in everyone) > log.MOST_GUESTS:
            refusal = _("A tournament holds at most {most} people, and this one has {count}.")
            here = sum(not each.has_left for each in self.tournament.guests.values())
            raise ValidationError(say(refusal, most=log.MOST_GUESTS, count=here))
        if len(everyone) > log.MOST_NAMES:
            raise ValidationError(TOO_LONG)
        self.write(guests.with_partners_found(self.tournament, changed, _rng))
        self.seat_the_idle()


def start(host: int, setup: Setup, form_id: UUID, scorer: Member | None = None) -> Evening:
    code = code_from(new_id(form_id, host, setup))
    with writing_for(host):
        if started := Evening.objects.filter(id=id_of(code)).first():
            return started
        if Evening.objects.room_for(host) < 1:
            raise PermissionDenied(TOO_MANY_EVENINGS)
        evening = Evening(id_of(code), code, host_id=host, scorer=scorer)
        evening.switches, evening.is_knockout = setup.rules.switches(), setup.is_knockout
        evening.save(force_insert=True)
        desk, names = Desk(evening), setup.names
        if setup.draws_partners:
            names = _rng.sample(names, len(names))
        desk.write(guests.first_list(names, evening.team_size, _rng))
        desk.write(Planned(setup.stages) if setup.stages else None)
        desk.seat_the_idle()
        if scorer:
            Circle.objects.filter(pk=scorer.circle_id).raise_versions()
        return evening


def find(evening_id: UUID) -> Evening:
    if evening := Evening.objects.filter(id=evening_id).first():
        return evening
    raise NoSuchEvening


def own(evening_id: UUID, learner: int | None) -> Evening:
    if (evening := find(evening_id)).host_id != learner:
        raise NotYours(_("Only the host can do that."))
    return evening


def locked(evening_id: UUID) -> Desk | None:
    """Within a transaction."""
    return next(map(Desk, Evening.objects.filter(id=evening_id).lock()), None)


@contextmanager
def changing(evening_id: UUID, learner: int | None) -> Iterator[Desk]:
    host = own(evening_id, learner).host_id
    limits.EVENING_CHANGES.count_or_refuse(host)
    with writing_for(host):
        if (desk := locked(evening_id)) is None:
            raise NoSuchEvening
        yield desk


def count_in_the_circle(evening: Evening, tournament: Tournament) -> None:
    """A game that was played on the site counts under its match's id, and so only once."""
    if evening.scorer_id is None:
        return
    standing = {game.key for game in tournament.games if game.is_decided}
    games: dict[UUID, dict[str, bool]] = {}
    for game in tournament.drawn.values():
        sources = [evening.source_of(game.key), *(UUID(each.match) for each in game.matches)]
        games |= {source: {} for source in sources}
        if game.key in standing:
            games[sources[-1]] = {
                name: side == game.winner
                for side, seated in enumerate(game.sides)
                for name in tournament.names(seated)
            }
    results.count_under_names(evening.scorer_id, Result.Way.IN_A_TOURNAMENT, games)
