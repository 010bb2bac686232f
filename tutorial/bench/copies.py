"""Many rows from one that was made through the site."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from django.db.models import Model

from game.review.models import KeptResults
from game.table.models import Participation, Player, StoredMatch, StoredMove, StoredRound


def copy_of(row: Model, **changed: object) -> Any:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return type(row)(**values | changed)


def repeat_game(stored: StoredRound, times: int) -> None:
    """Of a match of one round. Each copy was played a minute before the last."""
    starts = {uuid4(): stored.started - timedelta(minutes=back + 1) for back in range(times)}
    StoredMatch.objects.bulk_create(copy_of(stored.match, id=key) for key in starts)
    StoredRound.objects.bulk_create(
        copy_of(stored, id=key, match_id=key, started=start) for key, start in starts.items()
    )
    for player in stored.match.players.all():
        players = Player.objects.bulk_create(
            copy_of(player, id=None, match_id=key, last_dealt=start)
            for key, start in starts.items()
        )
        for part in player.participations.all():
            parts = Participation.objects.bulk_create(
                copy_of(part, id=None, round_id=each.match_id, player_id=each.pk)
                for each in players
            )
            for kept in KeptResults.objects.filter(part=part):
                KeptResults.objects.bulk_create(copy_of(kept, part_id=each.pk) for each in parts)
    moves = list(stored.moves.all())
    for key in starts:
        StoredMove.objects.bulk_create(copy_of(move, id=None, round_id=key) for move in moves)
