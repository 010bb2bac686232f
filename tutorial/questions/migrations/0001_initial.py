import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("exercise", "Exercise"),
                            ("lesson", "Lesson"),
                            ("real cards", "Real Cards"),
                            ("puzzle", "Puzzle"),
                            ("game", "Game"),
                        ],
                        max_length=10,
                    ),
                ),
                ("question_id", models.CharField(max_length=420)),
                ("question_data", models.JSONField(default=dict)),
                ("kind", models.CharField(max_length=30)),
                ("is_repeat", models.BooleanField(default=False)),
                ("hints", models.PositiveSmallIntegerField(default=0)),
                ("answer", models.JSONField(default=list)),
                ("right", models.BooleanField(default=False)),
                ("answered_at", models.DateTimeField(null=True)),
                ("day", models.DateField(null=True)),
                ("second_try", models.JSONField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("sittings", models.PositiveIntegerField(default=0)),
                ("right_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("exposed", models.JSONField(default=list)),
                ("slips", models.JSONField(default=list)),
                ("points", models.PositiveSmallIntegerField(default=0)),
                ("puzzle_rating", models.PositiveSmallIntegerField(null=True)),
                ("rating", models.FloatField(null=True)),
                ("deviation", models.FloatField(null=True)),
                ("volatility", models.FloatField(null=True)),
                ("change", models.SmallIntegerField(null=True)),
                (
                    "learner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["learner", "answered_at"], name="answers_in_order"),
                    models.Index(
                        fields=["learner", "source", "day", "right"], name="answers_by_day"
                    ),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["learner", "due_at"],
                        name="queue",
                    ),
                    models.Index(
                        condition=models.Q(("rating__isnull", False)),
                        fields=["learner", "answered_at"],
                        name="ratings",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("learner", "question_id"), name="one_go_a_question"
                    )
                ],
            },
        ),
    ]
