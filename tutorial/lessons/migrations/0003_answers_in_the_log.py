from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lessons", "0002_quiz"), ("questions", "0002_gather_the_logs")]

    operations = [
        migrations.RemoveField("quiz", "marks"),
    ]
