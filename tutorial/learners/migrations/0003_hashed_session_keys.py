from hashlib import sha256
from typing import Any

from django.db import migrations


def hash_the_keys(apps: Any, schema_editor: Any) -> None:
    sessions = apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias)
    for key in list(sessions.values_list("pk", flat=True)):
        sessions.filter(pk=key).update(session_key=sha256(key.encode()).hexdigest()[:40])


class Migration(migrations.Migration):
    dependencies = [
        ("learners", "0002_recovery_seed"),
        ("sessions", "0001_initial"),
    ]

    operations = [migrations.RunPython(hash_the_keys)]
