"""What the table keeps about a learner. The caller holds the learner's lock."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Model

from game.rules.record import Record
from game.rules.ruleset import MOVES_IN_A_ROUND
from game.serving.batches import Steps, each_of, in_batches, updating
from game.table.models import (
    MatchQuerySet,
    Participation,
    Player,
    PlayerQuerySet,
    StoredMatch,
    StoredMove,
)

#: A match has several rounds, each of 48 moves.
GAMES_AT_ONCE = 50
CHOICE = ("chooser", "level", "played_at")


def merge(guest: int, account: int) -> Steps:
    for seats, _matches in _locked_seats(guest):
        seats.update(learner=account)
        yield
    yield from updating(Player.objects.filter(former_learner=guest), former_learner=account)


def erase(learner: int) -> Steps:
    """A match that has another person stays whole."""
    for seats, matches in _locked_seats(learner):
        matches.with_nobody_but(learner).delete()
        seats.vacate(Player.State.GONE)
        yield


def leave_every_table(instance: Model, **signal: Any) -> None:
    """Runs before any learner is deleted, by whatever means."""
    list(erase(instance.pk))


def export(learner: int | None) -> dict[str, Any]:
    moved = Player.objects.filter(former_learner=learner or 0).order_by("pk")
    return {
        "games": _rounds(learner),
        "seats_moved_elsewhere": ({"match": seat.match_id} for seat in each_of(moved)),
    }


def _locked_seats(learner: int) -> Iterator[tuple[PlayerQuerySet, MatchQuerySet]]:
    """Some of the learner's seats at a time, with their matches."""
    for seats in in_batches(
        Player.objects.filter(learner=learner).order_by("match"), GAMES_AT_ONCE
    ):
        matches = StoredMatch.objects.filter(pk__in=list(seats.values_list("match", flat=True)))
        matches.raise_versions()
        yield seats, matches


def _rounds(learner: int | None) -> Iterator[dict[str, Any]]:
    for batch in in_batches(Participation.objects.of(learner).for_export(), GAMES_AT_ONCE):
        parts = list(batch)
        rounds = [part.round_id for part in parts]
        moves = StoredMove.objects.in_each(rounds, "move", *CHOICE)
        yield from (_round(part, moves[part.round_id]) for part in parts)


def _round(part: Any, made: list[dict[str, Any]]) -> dict[str, Any]:
    stored, moves = part.round, [each["move"] for each in made]
    seat = stored.seat_of(part.player)
    facts = {"id": stored.id, "started": stored.started, "seat": seat, "level": part.level or ""}
    facts |= {"match": stored.match_id, "helped": part.helped, "withdrawals": part.withdrawals}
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
    if len(moves) < MOVES_IN_A_ROUND:
        state = stored.replay(moves)
        # The deck of an unfinished round would show the other hands.
        del facts["deck"]
        facts["opening"] = " ".join(map(str, state.board.opening))
        if not stored.match.mode.is_impersonal:
            facts["hand"] = str(state.hands[seat])
    return facts
