"""A database's files keep replaced values until they are rewritten."""

from typing import Any

from django.db import migrations


def rewrite_the_files(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("VACUUM")
        schema_editor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    else:
        schema_editor.execute("VACUUM FULL django_session, table_player, web_receipt")


class Migration(migrations.Migration):
    atomic = False

    dependencies = [
        ("site", "0001_initial"),
        ("learners", "0003_hashed_session_keys"),
        ("table", "0007_private_links"),
        ("web", "0003_encrypted_receipts"),
    ]

    operations = [migrations.RunPython(rewrite_the_files)]
