"""A seat's link was stored as it was sent. Its hash still knows it, and seeds the next links."""

from hashlib import sha256
from typing import Any

from django.db import migrations, models


def hash_the_secrets(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("table", "Player").objects.using(schema_editor.connection.alias)
    for pk, secret in list(players.exclude(link_seed=None).values_list("pk", "link_seed")):
        players.filter(pk=pk).update(link_seed=sha256(secret.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("table", "0006_between_people")]

    operations = [
        migrations.AddField(
            model_name="participation",
            name="withdrawals",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.RenameField(model_name="player", old_name="secret", new_name="link_seed"),
        migrations.RunPython(hash_the_secrets),
    ]
