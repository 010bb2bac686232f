from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0009_one_name_a_player"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedround", name=name, field=models.PositiveSmallIntegerField(default=0)
        )
        for name in ("undone_from", "undone_to")
    ]
