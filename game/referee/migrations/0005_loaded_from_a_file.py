from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("referee", "0004_names_as_typed"),
    ]

    operations = [
        migrations.AddField(
            model_name="scoresheet",
            name="was_loaded",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
