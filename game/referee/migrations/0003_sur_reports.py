from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("referee", "0002_tie_break")]

    operations = [
        migrations.AddField(
            model_name="sheetround", name="sur_reports", field=models.JSONField(default=list)
        ),
    ]
