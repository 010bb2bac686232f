"""Splits each game into a match, its players and a round, which keeps the game's id and moves.

It is one transaction, so an upgrade that is killed leaves nothing half done. It imports nothing of
the site's, and so holds its own copy of how format 1 is scored.
"""

import json
import uuid
from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.db import migrations, models

BATCH = 500
PRIZES = {"TD": 3, "2C": 2} | {rank + suit: 1 for rank in "AJ" for suit in "CDHS"}

# The games and their moves are renamed where they lie: Django would copy every move on SQLite.
RENAME_TABLES = (
    "ALTER TABLE table_game RENAME TO table_storedround",
    "ALTER TABLE table_gamemove RENAME TO table_storedmove",
    "ALTER TABLE table_storedmove RENAME COLUMN game_id TO round_id",
)

MATCHES = """
    INSERT INTO table_storedmatch (id, switches, way, ending, version, rematch_of_id)
    SELECT opener."match", opener.rules,
        CASE WHEN opener.level = '' THEN 'record' ELSE 'bots' END,
        CASE WHEN EXISTS (
            SELECT 1 FROM table_storedround ended WHERE ended."match" = opener."match"
            AND ended.place IS NOT NULL AND NOT ended.match_goes_on
        ) THEN 'played out' ELSE 'not yet' END,
        0, (SELECT earlier."match" FROM table_storedround earlier
            WHERE earlier.id = opener.previous_id)
    FROM table_storedround opener WHERE opener.number = 1
"""
# Help stays as it was last set.
PEOPLE = """
    INSERT INTO table_player (match_id, first_seat, state, learner_id, tutor, memory)
    SELECT opener."match", opener.seat, 'person', opener.owner_id, latest.tutor, latest.memory
    FROM table_storedround opener JOIN table_storedround latest ON latest."match" = opener."match"
    WHERE opener.number = 1 AND NOT EXISTS (
        SELECT 1 FROM table_storedround later
        WHERE later."match" = latest."match" AND later.number > latest.number
    )
"""
OPPONENTS = """
    INSERT INTO table_player (match_id, first_seat, state, level, tutor, memory)
    SELECT "match", seats.seat, CASE WHEN level = '' THEN 'gone' ELSE 'bot' END,
        NULLIF(level, ''), FALSE, FALSE
    FROM table_storedround opener
    CROSS JOIN (SELECT 0 AS seat UNION SELECT 1 UNION SELECT 2 UNION SELECT 3) seats
    WHERE number = 1 AND seats.seat <> opener.seat AND seats.seat < player_count
"""
PARTICIPATIONS = """
    INSERT INTO table_participation (round_id, player_id, helped, place)
    SELECT played.id, player.id, played.helped, played.place
    FROM table_player player JOIN table_storedround played ON played."match" = player.match_id
    WHERE player.state = 'person'
"""


def totals_of(rules: dict[str, Any], scores_before: list[int], moves: list[str]) -> list[int]:
    """Each side's points for a finished round of legal moves."""
    sides = len(scores_before)
    piles: list[list[str]] = [[] for _ in range(sides)]
    surs, last_capturer = [0] * sides, None
    lying = 4
    for turn, move in enumerate(moves):
        if len(move) == 2:
            lying += 1
            continue
        last_capturer = side = turn % sides
        cards = move.replace(":", "+").split("+")
        piles[side] += cards
        lying -= len(cards) - 1
        if lying == 0:
            earned = _sur(rules, cards, turn, scores_before[side])
            for other in range(sides):
                if rules["surs_cancel"] and other != side:
                    cancelled = min(surs[other], earned)
                    surs[other], earned = surs[other] - cancelled, earned - cancelled
            surs[side] += earned
    points = [sum(PRIZES.get(card, 0) for card in pile) for pile in piles]
    clubs = ["".join(pile).count("C") for pile in piles]
    if last_capturer is not None:
        points[last_capturer] += sum(PRIZES.values()) - sum(points)
        clubs[last_capturer] += 13 - sum(clubs)
    for extreme in (max(clubs), min(clubs)):
        if clubs.count(extreme) == 1:
            points[clubs.index(extreme)] += 7
            break
    return [sum(pair) for pair in zip(points, surs, strict=True)]


def _sur(rules: dict[str, Any], cards: list[str], turn: int, score_before: int) -> int:
    if turn >= 48 - 4 * rules["players"] and not rules["last_deal_sur"]:
        return 0
    if rules["sur_limit"] is not None and score_before >= rules["sur_limit"]:
        return 0
    if cards[0][0] != "J":
        return 5
    return 10 if rules["jack_sur"] and len(cards) == 2 and cards[1][0] == "J" else 0


def number_and_score_rounds(apps: Any, schema_editor: Any) -> None:
    connection = schema_editor.connection
    rounds = apps.get_model("table", "StoredRound").objects.using(connection.alias)
    moves = apps.get_model("table", "StoredMove").objects.using(connection.alias)
    in_order = list(rounds.order_by("match", "started", "id").values_list("match", "id"))
    numbered = _numbered(in_order)
    while numbers := dict(islice(numbered, BATCH)):
        made = moves.filter(round__in=list(numbers)).order_by("round", "turn")
        # Straight from the cursor: turning each move's round into a UUID would take minutes.
        with connection.cursor() as cursor:
            query = made.values_list("round", "move").query
            cursor.execute(*query.get_compiler(connection=connection).as_sql())
            by_round = groupby(cursor.fetchall(), itemgetter(0))
            played = {key: [move for _, move in rows] for key, rows in by_round}
            changes = []
            facts = rounds.filter(id__in=list(numbers)).values_list("id", "rules", "scores_before")
            for round_id, rules, before in facts:
                key = rounds.model._meta.pk.get_db_prep_value(round_id, connection)
                is_over = len(played.get(key, ())) == 48
                totals = json.dumps(totals_of(rules, before, played[key])) if is_over else None
                changes.append((numbers[round_id], rules["players"], totals, key))
            cursor.executemany(
                "UPDATE table_storedround SET number = %s, player_count = %s, totals = %s "
                "WHERE id = %s",
                changes,
            )


def _numbered(rounds: list[tuple[uuid.UUID, uuid.UUID]]) -> Iterator[tuple[uuid.UUID, int]]:
    for _match, of_one_match in groupby(rounds, itemgetter(0)):
        for number, (_, round_id) in enumerate(of_one_match, 1):
            yield round_id, number


def check_keys_at_once(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL alters no table that has checks waiting for the end of the transaction."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")


def run_deferred_sql(apps: Any, schema_editor: Any) -> None:
    """With none left over, Django records the migration in its own transaction, not after it."""
    while schema_editor.deferred_sql:
        schema_editor.execute(schema_editor.deferred_sql.pop(0), None)


def _serial() -> tuple[str, Any]:
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def _belongs_to(model: str, related_name: str, *, db_index: bool = False) -> Any:
    return models.ForeignKey(
        f"table.{model}", models.CASCADE, related_name=related_name, db_index=db_index
    )


WAYS = [
    ("bots", "Against Bots"),
    ("link", "By Link"),
    ("one phone", "On One Phone"),
    ("record", "From A Record"),
]
ENDINGS = [("not yet", "Not Yet"), ("played out", "Played Out")]
STATES = [("free", "Free"), ("person", "Person"), ("bot", "Bot"), ("gone", "Gone")]
MOVED_OR_SPENT = """
    owner previous rules seat level tutor memory helped place match_goes_on player_count
""".split()


class Migration(migrations.Migration):
    dependencies = [("table", "0001_initial")]

    operations = [
        migrations.RunPython(check_keys_at_once),
        migrations.RemoveIndex("game", "table_game_owner_i_8d3a17_idx"),
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.RunSQL(RENAME_TABLES)],
            state_operations=[
                migrations.RemoveConstraint("gamemove", "one_move_a_turn"),
                migrations.RenameModel("Game", "StoredRound"),
                migrations.RenameModel("GameMove", "StoredMove"),
                migrations.RenameField("storedmove", "game", "round"),
                migrations.AddConstraint(
                    "storedmove",
                    models.UniqueConstraint(fields=("round", "turn"), name="one_move_a_turn"),
                ),
            ],
        ),
        migrations.AddField("storedround", "number", models.PositiveSmallIntegerField(default=1)),
        migrations.AddField("storedround", "undos", models.PositiveIntegerField(default=0)),
        migrations.AddField("storedround", "totals", models.JSONField(null=True)),
        migrations.AddField("storedround", "player_count", models.IntegerField(null=True)),
        migrations.CreateModel(
            "StoredMatch",
            [
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("switches", models.JSONField()),
                ("way", models.CharField(max_length=16, choices=WAYS)),
                ("ending", models.CharField(max_length=16, choices=ENDINGS, default="not yet")),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "rematch_of",
                    models.OneToOneField(
                        "table.storedmatch", models.SET_NULL, null=True, related_name="rematch"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            "Player",
            [
                _serial(),
                ("match", _belongs_to("storedmatch", "players")),
                ("first_seat", models.PositiveSmallIntegerField()),
                ("state", models.CharField(max_length=8, choices=STATES)),
                (
                    "learner",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="players"
                    ),
                ),
                ("name", models.CharField(max_length=30, null=True)),
                ("level", models.CharField(max_length=16, null=True)),
                ("secret", models.CharField(max_length=64, null=True)),
                ("tutor", models.BooleanField(default=False)),
                ("memory", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("match", "first_seat"), name="one_player_a_seat"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(state="person", learner__isnull=False)
                        | (~models.Q(state="person") & models.Q(learner__isnull=True)),
                        name="a_person_is_a_learner",
                    ),
                ]
            },
        ),
        migrations.CreateModel(
            "Participation",
            [
                _serial(),
                ("round", _belongs_to("storedround", "participations")),
                ("player", _belongs_to("player", "participations", db_index=True)),
                ("helped", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("round", "player"), name="one_part_a_round")
                ]
            },
        ),
        migrations.RunPython(number_and_score_rounds),
        migrations.RunSQL([MATCHES, PEOPLE, OPPONENTS, PARTICIPATIONS]),
        *(migrations.RemoveField("storedround", name) for name in MOVED_OR_SPENT),
        migrations.AlterField("storedround", "match", _belongs_to("storedmatch", "rounds")),
        migrations.AddConstraint(
            "storedround",
            models.UniqueConstraint(fields=("match", "number"), name="one_round_a_number"),
        ),
        migrations.RunPython(run_deferred_sql),
    ]
