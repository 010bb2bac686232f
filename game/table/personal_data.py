"""What the table keeps about a learner. The caller holds the learner's lock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Exists, Model, OuterRef, Q
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.record import Record
from game.rules.ruleset import MOVES_IN_A_ROUND, OPENING_SIZE
from game.serving import limits
from game.serving.batches import Steps, each_of, in_batches, updating
from game.serving.data_files import Data, Room, Section
from game.serving.facts import Facts
from game.table.loading import LoadedMatch, by_match, read_match
from game.table.models import (
    MatchQuerySet,
    Participation,
    ParticipationQuerySet,
    Player,
    PlayerQuerySet,
    StoredMatch,
    StoredMove,
)

#: A match has several rounds, each of 48 moves.
GAMES_AT_ONCE = 50
CHOICE = ("chooser", "level", "played_at")


@dataclass(eq=False)
class MatchFact:
    match: StoredMatch
    #: Whose seats it stands for, if it is stored. Otherwise it is `loaded`.
    holder: int | None = None
    loaded: LoadedMatch | None = None

    @cached_property
    def history(self) -> list[str]:
        """Each round's opening table, and its moves."""
        if self.loaded:
            rounds = [
                (each.stored, [made.move for made in each.moves]) for each in self.loaded.rounds
            ]
        else:
            stored = self.match.rounds.order_by("number")
            rounds = [(each, list(each.moves.values_list("move", flat=True))) for each in stored]
        return [
            step for each, moves in rounds for step in (*each.deck.split()[:OPENING_SIZE], *moves)
        ]

    @property
    def is_shared(self) -> bool:
        """Other people have it too, so it is never replaced."""
        return self.match.origin is None and self.match.mode.is_live


class Matches(Facts[MatchFact]):
    at_once = GAMES_AT_ONCE

    def batches_of(self, learner: int) -> Iterator[list[MatchFact]]:
        for _seats, matches in _seats_in_batches(learner):
            yield [MatchFact(match, learner) for match in matches]

    def identity(self, fact: MatchFact) -> UUID:
        return fact.match.origin or fact.match.id

    def twins(self, learner: int, facts: Sequence[MatchFact]) -> Iterator[MatchFact]:
        """A stored match in which both learners sat is no twin: its seats are simply joined."""
        ids = list(map(self.identity, facts))
        seats = Player.objects.filter(match=OuterRef("pk"), learner=learner)
        matches = StoredMatch.objects.filter(Q(id__in=ids) | Q(origin__in=ids), Exists(seats))
        others = matches.exclude(id__in=[each.match.id for each in facts if each.holder])
        return (MatchFact(match, learner) for match in others)

    def is_same(self, fact: MatchFact, twin: MatchFact) -> bool:
        if fact.is_shared or twin.is_shared:
            return True
        return all(ours == theirs for ours, theirs in zip(fact.history, twin.history, strict=False))

    def outranks(self, fact: MatchFact, twin: MatchFact) -> bool:
        if fact.is_shared or twin.is_shared:
            return fact.is_shared
        ours, theirs = (
            (len(each.history), each.match.has_ended, each.match.origin is None)
            for each in (fact, twin)
        )
        return ours > theirs

    def sort_out(
        self, learner: int, facts: Sequence[MatchFact]
    ) -> tuple[list[MatchFact], list[MatchFact]]:
        """A loaded match keeps the links of the one that it replaces, withdrawn or not."""
        news, needless = super().sort_out(learner, facts)
        replaced = {self.identity(each): each.match for each in needless if each.holder == learner}
        for fact in news:
            if fact.loaded and (earlier := replaced.get(self.identity(fact))):
                fact.loaded.take_the_links_of(earlier)
        return news, needless

    def discard(self, facts: Sequence[MatchFact]) -> None:
        _locked(facts).delete()

    def give(self, learner: int, facts: Sequence[MatchFact]) -> None:
        if holders := {each.holder for each in facts} - {None}:
            Player.objects.filter(match__in=_locked(facts), learner__in=holders).update(
                learner=learner
            )
        for each in facts:
            if each.loaded:
                each.loaded.store(learner)


def _locked(facts: Sequence[MatchFact]) -> MatchQuerySet:
    matches = StoredMatch.objects.filter(pk__in=[each.match.pk for each in facts if each.holder])
    matches.raise_versions()
    return matches


def _read(games: list[Data]) -> list[MatchFact]:
    loaded = read_match(games)
    return [MatchFact(loaded.match, loaded=loaded)]


MATCHES = Matches()
FACTS = (MATCHES,)
_ROOM = Room[MatchFact](
    lambda learner: limits.MOST_GAMES - Participation.objects.of(learner).count(),
    gettext_lazy("You have as many games as one learner can keep."),
    lambda fact: sum(len(each.parts) for each in fact.loaded.rounds) if fact.loaded else 0,
)
GAMES = Section("games", gettext_lazy("Games"), MATCHES, _read, entries=by_match, room=_ROOM)
SECTIONS = (GAMES,)


def caveats(games: list[Data]) -> Iterator[str]:
    """What a file cannot bring back of these games."""
    if any("name" in game and game.get("way") != StoredMatch.Way.ON_ONE_PHONE for game in games):
        yield _("Games with friends come back without their names, and cannot be played on.")
    if any("ending" not in game and "deck" not in game for game in games):
        yield _("This older file does not say which games were resigned, so those are unfinished.")


def follow_moved_seats(guest: int, account: int) -> Steps:
    return updating(Player.objects.filter(former_learner=guest), former_learner=account)


def erase(learner: int) -> Steps:
    """A match that has another person stays whole."""
    for seats, matches in _seats_in_batches(learner):
        matches.raise_versions()
        matches.with_nobody_but(learner).delete()
        seats.vacate(Player.State.GONE)
        yield


def leave_every_table(instance: Model, **signal: Any) -> None:
    """Runs before any learner is deleted, by whatever means."""
    list(erase(instance.pk))


def export(learner: int | None) -> dict[str, Any]:
    moved = Player.objects.filter(former_learner=learner or 0).order_by("pk")
    return {
        "games": exported(Participation.objects.of(learner)),
        "seats_moved_elsewhere": ({"match": seat.match_id} for seat in each_of(moved)),
    }


def _seats_in_batches(learner: int) -> Iterator[tuple[PlayerQuerySet, MatchQuerySet]]:
    """Some of the learner's seats at a time, with their matches."""
    own = Player.objects.filter(learner=learner).order_by("match")
    for seats in in_batches(own, GAMES_AT_ONCE):
        yield seats, StoredMatch.objects.filter(pk__in=list(seats.values_list("match", flat=True)))


def exported(
    own: ParticipationQuerySet, is_no_secret: Callable[[StoredMatch], bool] = lambda match: False
) -> Iterator[Data]:
    """An unfinished round has its deck only where that `is_no_secret`."""
    for batch in in_batches(own.for_export(), GAMES_AT_ONCE):
        parts = list(batch)
        rounds = [part.round_id for part in parts]
        moves = StoredMove.objects.in_each(rounds, "move", *CHOICE)
        for part in parts:
            yield _round(part, moves[part.round_id], is_no_secret(part.round.match))


def _round(part: Any, made: list[dict[str, Any]], is_no_secret: bool) -> dict[str, Any]:
    stored, moves = part.round, [each["move"] for each in made]
    seat = stored.seat_of(part.player)
    facts = {"id": stored.id, "started": stored.started, "seat": seat, "level": part.level or ""}
    facts |= {"match": stored.match_id, "helped": part.helped, "withdrawals": part.withdrawals}
    facts |= {"origin": stored.match.origin, "way": stored.match.way, "ending": stored.match.ending}
    facts |= {"round_origin": stored.origin, "resigned_seat": part.resigned_seat}
    facts |= {"undos": stored.undos, "tutor": part.player.tutor, "memory": part.player.memory}
    if part.player.face:
        facts["face"] = part.player.face
    if stored.match.mode.is_among_people:
        facts |= {"name": part.player.name, "player": part.player.number}
    facts |= Record(
        format=stored.format,
        rules=stored.match.rules.switches(),
        scores_before=stored.scores_before,
        deck=stored.deck,
        moves=moves,
    )
    facts["choices"] = [{field: each[field] for field in CHOICE} for each in made]
    if len(moves) < MOVES_IN_A_ROUND and not is_no_secret:
        state = stored.replay(moves)
        # The deck of an unfinished round would show the other hands.
        del facts["deck"]
        facts["opening"] = " ".join(map(str, state.board.opening))
        if not stored.match.mode.is_impersonal:
            facts["hand"] = str(state.hands[seat])
    return facts
