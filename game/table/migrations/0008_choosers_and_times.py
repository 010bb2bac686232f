"""Each move gets its chooser and its time.

No earlier move has a time, and one has a chooser only where the rest of its match leaves no doubt.
By link a bot may have stood in and left no trace, and a loaded record names nobody.
"""

from datetime import timedelta
from typing import Any

from django.db import migrations, models

#: A bot could stand in for a person only after so long without a move.
LONG_GONE_AFTER = timedelta(minutes=5)

SEATS = """
    CREATE TEMPORARY TABLE known_seat AS
    SELECT played.id AS round_id, sized.players, game.way, player.level,
        (player.first_seat + (sized.players - 1) * (played.number - 1)) % sized.players AS seat,
        CASE WHEN player.state = 'bot' OR player.level IS NOT NULL THEN 'bot' ELSE 'person' END
            AS chooser
    FROM table_storedround played
    JOIN table_storedmatch game ON game.id = played.match_id
    JOIN table_player player ON player.match_id = game.id
    JOIN (
        SELECT match_id, COUNT(*) AS players,
            SUM(CASE WHEN state = 'bot' THEN 0 ELSE 1 END) AS people
        FROM table_player GROUP BY match_id
    ) sized ON sized.match_id = game.id
    WHERE game.way <> 'record' AND (
        game.way <> 'link' OR player.state = 'bot' OR sized.people = 1
        OR (player.level IS NOT NULL AND player.last_seen < played.started)
    )
"""
# No level chose the first hand's scripted replies, or the last of the real cards.
MOVES = """
    UPDATE table_storedmove SET (chooser, level) = (
        SELECT chooser, CASE
            WHEN way = 'first hand' OR (way = 'real cards' AND turn = 47) THEN NULL ELSE level
        END
        FROM known_seat
        WHERE known_seat.round_id = table_storedmove.round_id AND seat = turn % players
    )
"""


def name_the_choosers_by_link(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    moves = apps.get_model("table", "StoredMove").objects.using(alias)
    matches = apps.get_model("table", "StoredMatch").objects.using(alias).filter(way="link")
    # Whoever deleted their data counted as absent at once.
    too_quick = matches.exclude(players__state="gone").filter(
        rounds__number=1, rounds__started__gt=models.F("last_moved") - LONG_GONE_AFTER
    )
    moves.filter(round__match__in=too_quick, chooser=None).update(chooser="person")

    # A stand-in moved as it sat down, and nothing could be taken back until its person returned.
    people = apps.get_model("table", "Player").objects.using(alias).filter(state="person")
    for player in list(people.exclude(level=None).select_related("match")):
        players = player.match.switches["players"]
        own = (
            moves.filter(round__match=player.match_id)
            .alias(first_seat=(models.F("turn") + models.F("round__number") - 1) % players)
            .filter(first_seat=player.first_seat)
        )
        if latest := own.order_by("round__number", "turn").last():
            moves.filter(pk=latest.pk).update(chooser="bot", level=player.level)


class Migration(migrations.Migration):
    dependencies = [("table", "0007_private_links")]

    operations = [
        migrations.AddField(
            model_name="storedmove",
            name="chooser",
            field=models.CharField(
                choices=[("person", "Person"), ("bot", "Bot")], max_length=8, null=True
            ),
        ),
        migrations.AddField(
            model_name="storedmove",
            name="level",
            field=models.CharField(max_length=16, null=True),
        ),
        migrations.AddField(
            model_name="storedmove",
            name="played_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.RunSQL(
            [
                SEATS,
                "CREATE INDEX known_seat_round ON known_seat (round_id)",
                "ANALYZE known_seat",
                MOVES,
                "DROP TABLE known_seat",
            ]
        ),
        migrations.RunPython(name_the_choosers_by_link),
    ]
