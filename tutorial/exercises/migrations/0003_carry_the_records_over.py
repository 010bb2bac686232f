from typing import Any

from django.db import migrations
from django.utils import timezone


def carry_over(apps: Any, schema_editor: Any) -> None:
    """Nothing tells which records came of a merge, so each learner's stand as they are."""
    standings = apps.get_model("exercises.Standing").objects.using(schema_editor.connection.alias)
    for key in list(standings.values_list("pk", flat=True)):
        own = standings.filter(pk=key)
        records = own.values("streak", "best_streak", "skills").get()
        own.update(carried_over=records, carried_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("exercises", "0002_answers_in_the_log")]

    operations = [
        migrations.RunPython(carry_over),
    ]
