"""Finding the strings to translate, in Python and in templates."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation import templatize

KEYWORDS = DEFAULT_KEYWORDS | {
    f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")
}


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
