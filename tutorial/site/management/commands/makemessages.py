from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils.translation import templatize

KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")
}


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


def extract_messages(root: Path) -> Catalog:
    catalog = Catalog()
    for path, source in _sources(root):
        for _line, message, _comments, context in extract(
            "python", BytesIO(source.encode()), KEYWORDS
        ):
            place = path.relative_to(root).as_posix()
            catalog.add(message, locations=[(place, 0)], context=context)
    return catalog


def _sources(root: Path) -> Iterator[tuple[Path, str]]:
    for package in ("game", "tutorial"):
        for path in sorted((root / package).rglob("*.py")):
            yield path, path.read_text(encoding="utf-8")
    for path in sorted((root / "templates").rglob("*.html")):
        calls = templatize(path.read_text(encoding="utf-8"))
        # Python's tokenizer rejects the markup's uneven indentation.
        yield path, "\n".join(line.strip() for line in calls.splitlines())
