from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial"), ("questions", "0002_gather_the_logs")]

    operations = [
        migrations.DeleteModel("PuzzleAttempt"),
        migrations.DeleteModel("OwnPosition"),
        migrations.CreateModel(
            name="PuzzleAttempt", fields=[], options={"proxy": True}, bases=("questions.attempt",)
        ),
        migrations.CreateModel(
            name="OwnPosition", fields=[], options={"proxy": True}, bases=("questions.attempt",)
        ),
    ]
