from typing import Any

from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.core.management.base import BaseCommand

from tutorial.site.extraction import extract_messages


class Command(BaseCommand):
    help = "Brings every catalog under locale/ up to date with the source, using Babel."

    def handle(self, *args: Any, **options: Any) -> None:
        messages = extract_messages(settings.BASE_DIR)
        for path in (settings.BASE_DIR / "locale").glob("*/LC_MESSAGES/django.po"):
            with path.open("rb") as file:
                catalog = read_po(file)
            catalog.update(messages, no_fuzzy_matching=True, update_creation_date=False)
            with path.open("wb") as file:
                write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)
            missing = sum(not all_forms(message.string) for message in catalog if message.id)
            self.stdout.write(f"{path}: {len(catalog)} messages, {missing} to translate")


def all_forms(translation: Any) -> bool:
    return bool(translation) and (isinstance(translation, str) or all(translation))
