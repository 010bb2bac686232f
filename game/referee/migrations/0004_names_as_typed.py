"""Persian names get the digits that their sheets showed, since a name is now shown as stored."""

import re
from typing import Any

from django.db import migrations

PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
PERSIAN_NAME = re.compile("[^A-Za-z]*[\u0621-\u06d3][^A-Za-z]*")


def restore_digits(apps: Any, schema_editor: Any) -> None:
    sheets = apps.get_model("referee", "ScoreSheet").objects.using(schema_editor.connection.alias)
    for key, stored in list(sheets.values_list("pk", "players")):
        names = [
            name.translate(PERSIAN_DIGITS) if PERSIAN_NAME.fullmatch(name) else name
            for name in stored
        ]
        if names != stored:
            sheets.filter(pk=key).update(players=names)


class Migration(migrations.Migration):
    dependencies = [("referee", "0003_sur_reports")]

    operations = [migrations.RunPython(restore_digits)]
