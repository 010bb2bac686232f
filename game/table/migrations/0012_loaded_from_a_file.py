from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0011_moved_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedmatch",
            name="origin",
            field=models.UUIDField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="storedround",
            name="origin",
            field=models.UUIDField(null=True),
        ),
    ]
