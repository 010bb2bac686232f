"""A name is kept as typed. An earlier Persian one gets the digits that its pages showed."""

import re
from typing import Any

from django.db import migrations, models

PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
PERSIAN_NAME = re.compile("[^A-Za-z]*[\u0621-\u06d3][^A-Za-z]*")


def restore_digits(apps: Any, schema_editor: Any) -> None:
    learners = apps.get_model("learners", "Learner").objects.using(schema_editor.connection.alias)
    for key, name in list(learners.filter(name__regex="[0-9]").values_list("pk", "name")):
        if PERSIAN_NAME.fullmatch(name):
            learners.filter(pk=key).update(name=name.translate(PERSIAN_DIGITS))


class Migration(migrations.Migration):
    dependencies = [("learners", "0003_hashed_session_keys")]

    operations = [
        migrations.AlterField(
            model_name="learner",
            name="name",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.RunPython(restore_digits),
    ]
