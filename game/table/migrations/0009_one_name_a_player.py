"""Each player gets a number for the whole series, and a name that cannot be seen is dropped.

People keep the numbers of their latest match, so no game in progress changes its names.
"""

from typing import Any
from unicodedata import category

from django.db import migrations, models

CHARACTERS = [("shirin", "شیرین"), ("bahram", "بهرام"), ("pari", "پری"), ("kaveh", "کاوه")]
#: Spaces, controls, formats and marks; and then the letters and symbols that draw nothing.
UNSEEN_KINDS, BLANKS = ("Z", "Cc", "Cf", "M"), "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"


def seen_of(name: str) -> str:
    seen = (each for each in name if not category(each).startswith(UNSEEN_KINDS))
    return "".join(each for each in seen if each not in BLANKS)


def numbers_in(latest: Any) -> list[int]:
    """By seat. A bot's is a character whose name nobody at its table has."""
    players = list(latest.players.order_by("first_seat"))
    taken = {seen_of(each.name).casefold() for each in players if each.name}
    free = (number for number, names in enumerate(CHARACTERS) if taken.isdisjoint(names))
    return [next(free) if each.state == "bot" else each.first_seat for each in players]


def number_the_players(apps: Any, schema_editor: Any) -> None:
    alias, ways = schema_editor.connection.alias, ("link", "one phone")
    players = apps.get_model("table", "Player").objects.using(alias).filter(match__way__in=ways)
    players.update(number=models.F("first_seat"))
    for name in set(players.exclude(name=None).values_list("name", flat=True)):
        if not seen_of(name):
            players.filter(name=name).update(name=None)

    matches = apps.get_model("table", "StoredMatch").objects.using(alias).filter(way__in=ways)
    needs_more = models.Q(rematch_of__isnull=False) | models.Q(players__state="bot")
    for latest in list(matches.filter(needs_more, rematch=None).distinct()):
        match, numbers = latest, numbers_in(latest)
        while match:
            for seat, number in enumerate(numbers):
                match.players.filter(first_seat=seat).update(number=number)
            if match := match.rematch_of:
                # Everyone moved up one seat after each of its rounds.
                rounds, seats = match.rounds.count(), len(numbers)
                numbers = [numbers[(seat - rounds) % seats] for seat in range(seats)]


class Migration(migrations.Migration):
    dependencies = [("table", "0008_choosers_and_times")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="number",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(max_length=200, null=True),
        ),
        migrations.RunPython(number_the_players),
    ]
