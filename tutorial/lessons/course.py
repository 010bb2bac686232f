"""All lessons of a language, in order."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.coach import Theme
from game.serving.errors import NotFound
from tutorial.lessons.lesson import Lesson, parse_lesson

CONTENT_DIR = Path(__file__).parent / "content"
#: Lessons up to this one teach the rules; the rest teach playing well.
LAST_OF_THE_RULES = 14
#: After the first hand, these make a learner ready. The other lessons with steps come later.
TO_A_REAL_TABLE = ("the-game", "making-eleven", "jack-queen-king", "sur", "scoring")
#: It is printed, so its page has no list of contents and does not lead to its questions.
SHEET = "at-a-glance"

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


def path() -> list[Lesson]:
    """The lessons that are met step by step, in the order in which they are."""
    return [lesson for lesson in lessons().values() if lesson.steps]


def lesson_or_404(slug: str, among: Mapping[str, Lesson]) -> Lesson:
    if found := among.get(slug):
        return found
    raise NotFound(_("There is no lesson by that name."))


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
    for file in sorted((CONTENT_DIR / language).glob("*.md")):
        number, _dash, slug = file.stem.partition("-")
        found[slug] = parse_lesson(int(number), slug, file.read_text(encoding="utf-8-sig"))
    return dict(sorted(found.items(), key=lambda each: not each[1].number))


def lesson_for(theme: Theme) -> str:
    return _SLUGS[theme]
