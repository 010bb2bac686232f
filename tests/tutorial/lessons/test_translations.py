import hashlib
import re

import pytest
from django.utils import translation

from tutorial.lessons.course import CONTENT_DIR, pages
from tutorial.lessons.fields import parse_fields

FILES = sorted(path.name for path in (CONTENT_DIR / "fa").glob("*.md"))


def text(language, name):
    return (CONTENT_DIR / language / name).read_text(encoding="utf-8")


def skeleton(source):
    """All that a translator must leave as it is: positions, answers, anchors and steps."""
    blocks = []
    for info, body in re.findall(r"^```(.+?)\n(.*?)^```", source, re.DOTALL | re.MULTILINE):
        fields = parse_fields(body)
        for name in [name for name in fields if name.startswith(("ask", "note", "option", "says"))]:
            fields[name] = [line.startswith("*") for line in fields[name].splitlines()]
        blocks.append((info, fields))
    return blocks, re.findall(r"(?m)\{#[a-z-]+\}|^---$|^\*\*\*$|^emblem: .*", source)


def test_both_languages_have_the_same_lessons_and_all_load():
    persian = list(pages())
    with translation.override("en"):
        assert list(pages()) == persian


@pytest.mark.parametrize("name", FILES)
def test_a_translation_has_the_same_positions(name):
    assert skeleton(text("en", name)) == skeleton(text("fa", name))


@pytest.mark.parametrize("name", FILES)
def test_a_translation_follows_the_current_persian(name):
    current = f"translates: {hashlib.sha256(text('fa', name).encode()).hexdigest()[:12]}"
    assert current in text("en", name), f"bring en/{name} up to date, then write '{current}' in it"
