from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0013_a_learners_games_by_index"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="face",
            field=models.CharField(max_length=16, null=True),
        ),
    ]
