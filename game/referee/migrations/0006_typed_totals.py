from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("referee", "0005_loaded_from_a_file"),
    ]

    operations = [
        migrations.AddField(
            model_name="scoresheet",
            name="occasion",
            field=models.CharField(db_default="", default="", max_length=64),
        ),
        migrations.AddField(
            model_name="sheetround",
            name="totals",
            field=models.JSONField(default=list),
        ),
    ]
