"""All lessons of a language, in order."""

from functools import cache
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.utils.translation import get_language

from game.coach import Theme
from tutorial.lessons.lesson import Lesson, parse_lesson

CONTENT_DIR = Path(__file__).parent / "content"
#: Lessons up to this one teach the rules; the rest teach playing well.
LAST_OF_THE_RULES = 12

_reading = Lock()
_SLUGS = {
    Theme.GUARDING: "guarding-the-sur",
    Theme.SETTING_UP: "sur",
    Theme.CLUBS: "the-clubs-race",
    Theme.JACKS: "using-jacks",
    Theme.PRIZES: "counting-cards",
    Theme.CAPTURES: "the-clubs-race",
    Theme.COUNTING: "counting-cards",
    Theme.READING: "counting-cards",
    Theme.LAST_DEAL: "the-last-deal",
}


def lessons() -> dict[str, Lesson]:
    """The numbered course."""
    return {slug: lesson for slug, lesson in pages().items() if lesson.number}


def pages() -> dict[str, Lesson]:
    """The course, and the pages numbered 0 that stand beside it."""
    # With DEBUG on, a writer sees each saved change on a reload.
    read = _read.__wrapped__ if settings.DEBUG else _read
    # Or the first visitors to a new worker would all parse the course at once.
    with _reading:
        return read(get_language())


@cache
def _read(language: str) -> dict[str, Lesson]:
    found = {}
    for path in sorted((CONTENT_DIR / language).glob("*.md")):
        number, _dash, slug = path.stem.partition("-")
        found[slug] = parse_lesson(int(number), slug, path.read_text(encoding="utf-8-sig"))
    return dict(sorted(found.items(), key=lambda each: not each[1].number))


def lesson_for(theme: Theme) -> str:
    return _SLUGS[theme]
