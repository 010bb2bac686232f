"""Each player repeats what their match says of them, where an index can find it."""

from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def repeat_the_matches(apps: Any, schema_editor: Any) -> None:
    matches, players, rounds, moves = (
        apps.get_model("table", name).objects.using(schema_editor.connection.alias)
        for name in ("StoredMatch", "Player", "StoredRound", "StoredMove")
    )
    own = matches.filter(pk=OuterRef("match"))
    starts = rounds.filter(match=OuterRef("match")).order_by("-started").values("started")
    players.update(
        way=Subquery(own.values("way")),
        ending=Subquery(own.values("ending")),
        last_dealt=Subquery(starts[:1]),
    )
    for match in matches.filter(way="link").prefetch_related("players").iterator(500):
        size = match.switches["players"]
        by_bots = moves.filter(round__match=match, chooser="bot")
        stood_in = {
            (turn + number - 1) % size
            for turn, number in by_bots.values_list("turn", "round__number")
        }
        last = match.rounds.order_by("number").last()
        for player in match.players.all():
            if player.state != "bot":
                player.had_stand_in = player.first_seat in stood_in or player.level is not None
                player.has_won = player.first_seat not in stood_in and has_won(player, match, last)
                player.save(update_fields=["had_stand_in", "has_won"])


def has_won(player: Any, match: Any, last: Any) -> bool:
    size = match.switches["players"]
    sides = 2 if match.switches.get("partners") else size
    if match.ending == "resigned":
        loser = next(each for each in match.players.all() if each.has_resigned)
        return sides == 2 and bool((player.first_seat - loser.first_seat) % sides)
    if match.ending != "played out":
        return False
    if match.switches.get("target") is None:
        return bool(player.participations.filter(place=0).exists())
    scores = [sum(pair) for pair in zip(last.scores_before, last.totals, strict=True)]
    return bool(scores[(player.first_seat - last.number + 1) % sides] == max(scores))


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0012_loaded_from_a_file"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="ending",
            field=models.CharField(
                choices=[
                    ("not yet", "Not Yet"),
                    ("played out", "Played Out"),
                    ("resigned", "Resigned"),
                    ("abandoned", "Abandoned"),
                ],
                default="not yet",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="had_stand_in",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_won",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="last_dealt",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="way",
            field=models.CharField(
                choices=[
                    ("bots", "Against Bots"),
                    ("link", "By Link"),
                    ("one phone", "On One Phone"),
                    ("record", "From A Record"),
                    ("first hand", "First Hand"),
                    ("real cards", "Real Cards"),
                ],
                default="",
                max_length=16,
            ),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="player",
            name="learner",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="players",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["learner", "last_dealt"], name="games_in_order"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                fields=["learner", "way", "ending", "last_dealt"], name="games_by_kind"
            ),
        ),
        migrations.RunPython(repeat_the_matches, migrations.RunPython.noop),
    ]
