from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0003_guided_ways"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_resigned",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="storedmatch",
            name="ending",
            field=models.CharField(
                choices=[
                    ("not yet", "Not Yet"),
                    ("played out", "Played Out"),
                    ("resigned", "Resigned"),
                ],
                default="not yet",
                max_length=16,
            ),
        ),
    ]
