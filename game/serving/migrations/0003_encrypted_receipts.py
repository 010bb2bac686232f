from typing import Any

from django.db import migrations, models


def delete_the_readable_ones(apps: Any, schema_editor: Any) -> None:
    apps.get_model("web", "Receipt").objects.using(schema_editor.connection.alias).delete()


class Migration(migrations.Migration):
    dependencies = [("web", "0002_receipt")]

    operations = [
        migrations.RunPython(delete_the_readable_ones),
        migrations.RemoveField(model_name="receipt", name="cookies"),
        migrations.RemoveField(model_name="receipt", name="location"),
        migrations.AddField(
            model_name="receipt", name="reply", field=models.BinaryField(null=True)
        ),
    ]
