"""Which members the names on a score sheet, or in a game on one phone, stand for.

Names alone prove nothing, since two circles may each have a Sara. So only games that their owner
starts from a circle count in it, and those that follow from them.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from hashlib import sha256
from typing import NamedTuple

from django.utils import timezone

from game.referee.models import ScoreSheet
from game.table.models import Player, StoredMatch
from game.wording.reading.names import likeness
from tutorial.circles.models import Lineup, Member

#: For so long after a game is started from a circle, any of its members' names count there.
AN_EVENING = timedelta(hours=6)


class Seating(NamedTuple):
    scorer: Member
    #: The members' keys, by seat. Empty if a name is none of theirs.
    members: list[int]


class Named(NamedTuple):
    """A game on one phone, or a sheet."""

    owner: int
    #: By seat.
    names: Sequence[str | None]
    started: datetime

    @staticmethod
    def of(game: ScoreSheet | StoredMatch, players: Iterable[Player] = ()) -> "Named":
        if isinstance(game, ScoreSheet):
            return Named(game.owner_id, game.players, game.started)
        seats = sorted(players, key=lambda each: each.first_seat)
        started = game.rounds.earliest("number").started
        return Named(seats[0].learner_id or 0, [each.name for each in seats], started)

    def seating(self) -> Seating | None:
        """None for a game that has nothing to do with a circle."""
        own = Lineup.objects.filter(scorer__learner=self.owner, since__lte=self.started)
        own, key = own.select_related("scorer__circle").order_by("since", "pk"), _key(self.names)
        if (last := own.last()) is None:
            return None
        is_that_evening = self.started - last.since < AN_EVENING
        if last.names_key != key and is_that_evening and (members := self._among(last.scorer)):
            return Seating(last.scorer, members)
        if same := last if last.names_key == key else own.filter(names_key=key).last():
            by_name = dict(zip(sorted(_likenesses(self.names)), same.members, strict=True))
            return Seating(same.scorer, [by_name[name] for name in _likenesses(self.names)])
        return Seating(last.scorer, []) if is_that_evening else None

    def _among(self, scorer: Member) -> list[int]:
        keys = {each.name_key: each.pk for each in scorer.circle.members.inside()}
        names = _likenesses(self.names)
        return [keys[name] for name in names] if keys.keys() >= set(names) else []


def line_up(scorer: Member, players: Sequence[Member]) -> None:
    """The caller holds the scorer's lock, and starts a game under these members' names."""
    in_order = sorted(players, key=lambda each: each.name_key)
    scorer.lineups.create(
        names_key=_key(each.plain_name for each in players),
        members=[each.pk for each in in_order],
        # A phone's copy keeps the game's time only to the millisecond.
        since=timezone.now() - timedelta(milliseconds=1),
    )


def _likenesses(names: Iterable[str | None]) -> list[str]:
    return [likeness(name or "") for name in names]


def _key(names: Iterable[str | None]) -> str:
    return sha256(repr(sorted(_likenesses(names))).encode()).hexdigest()
