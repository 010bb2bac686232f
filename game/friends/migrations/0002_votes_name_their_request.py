import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("friends", "0001_initial"),
        ("table", "0010_where_an_undo_went"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="vote",
            name="one_vote_a_matter",
        ),
        migrations.AddField(
            model_name="vote",
            name="against",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="table.player",
            ),
        ),
        migrations.AddField(
            model_name="vote",
            name="cast_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                fields=("round", "player", "matter", "against"), name="one_no_an_asker"
            ),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(
                condition=models.Q(("against", None)),
                fields=("round", "player", "matter"),
                name="one_vote_a_matter",
            ),
        ),
    ]
