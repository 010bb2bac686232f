from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("exercises", "0001_initial"), ("questions", "0002_gather_the_logs")]

    operations = [
        migrations.DeleteModel("Attempt"),
        migrations.CreateModel(
            name="ExerciseAttempt", fields=[], options={"proxy": True}, bases=("questions.attempt",)
        ),
        migrations.AddField("run", "origin", models.UUIDField(null=True)),
        migrations.AddField("standing", "carried_over", models.JSONField(null=True)),
        migrations.AddField("standing", "carried_at", models.DateTimeField(null=True)),
    ]
