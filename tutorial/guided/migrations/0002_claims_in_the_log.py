from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("guided", "0001_initial"), ("questions", "0002_gather_the_logs")]

    operations = [
        migrations.DeleteModel("Claim"),
    ]
