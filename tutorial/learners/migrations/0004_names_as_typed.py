from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learners", "0003_hashed_session_keys"),
    ]

    operations = [
        migrations.AlterField(
            model_name="learner",
            name="name",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
