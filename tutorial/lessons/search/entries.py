"""What can be found: the short answers, the lessons' paragraphs and the exercises."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.html import conditional_escape, strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tutorial.exercises.kinds import KINDS
from tutorial.lessons.course import CONTENT_DIR, LAST_OF_THE_RULES, pages
from tutorial.lessons.fields import LessonError
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.prose import address, inline

_SPOKEN_NAME = re.compile(r'<bdi class="chip[^>]*aria-label="([^"]*)">.*?</bdi>')
#: An answer comes before a paragraph, and a rule before the rest. The weights multiply.
_PARAGRAPH, _TACTICS, _SITE = 0.8, 0.75, 0.7
_ANSWER = re.compile(
    r"(.+) \{([a-z0-9-]+#[a-z0-9-]+|page:[a-z_:]+)\}\nasked: (.+)\n\n((?:.+\n?)+)\s*"
)


@dataclass(frozen=True)
class Answer:
    question: str
    #: `lesson#anchor`, or `page:name` for something that the site does.
    target: str
    #: Other ways to put the question.
    asked: list[str]
    markdown: str


def answers(language: str) -> list[Answer]:
    text = (CONTENT_DIR / "answers" / f"{language}.md").read_text(encoding="utf-8-sig")
    return [_answer(section) for section in re.split("(?m)^## ", text)[1:]]


def _answer(section: str) -> Answer:
    if not (found := _ANSWER.fullmatch(section)):
        heading = section.partition("\n")[0]
        raise LessonError(f"{heading}: an answer has a {{target}}, asked: and one paragraph")
    question, target, asked, markdown = found.groups()
    return Answer(question, target, asked.split(" | "), markdown.strip())


@dataclass(frozen=True)
class Entry:
    url: str
    #: The page that it is on.
    place: str
    #: These two are markup.
    title: str
    text: str
    weight: float
    #: What someone may type to whom this is the whole answer.
    asked: tuple[str, ...] = ()


def entries() -> list[Entry]:
    found = list(_answers())
    for lesson in pages().values():
        found += _paragraphs(lesson)
    for slug, kind in KINDS.items():
        url, title = reverse("exercises:kind", args=[slug]), str(kind.title)
        found.append(Entry(url, _("Exercises"), title, str(kind.summary), _PARAGRAPH * _TACTICS))
    return found


def plain(markup: str) -> str:
    return html.unescape(strip_tags(_SPOKEN_NAME.sub(r" \1 ", markup)))


def _answers() -> Iterator[Entry]:
    lessons = pages()
    for answer in answers(get_language()):
        if answer.target.startswith("page:"):
            url, place, weight = address(answer.target), _("On this site"), _SITE
        else:
            lesson = lessons[answer.target.partition("#")[0]]
            url, place, weight = address(f"lesson:{answer.target}"), lesson.title, _weight(lesson)
        text, asked = _unlinked(inline(answer.markdown)), (answer.question, *answer.asked)
        yield Entry(url, place, answer.question, text, weight, asked)


def _paragraphs(lesson: Lesson) -> Iterator[Entry]:
    weight = _PARAGRAPH * _weight(lesson)
    yield Entry(lesson.url, _("Lessons"), lesson.title, lesson.summary, weight, (lesson.title,))
    title = lesson.title
    for passage in lesson.passages:
        if passage.is_heading:
            title = passage.html
        # What ends at a colon only leads to an example.
        elif not passage.html.endswith(":"):
            url = f"{lesson.url}#{passage.anchor}"
            yield Entry(url, lesson.title, title, _unlinked(passage.html), weight)


def _weight(lesson: Lesson) -> float:
    return 1 if lesson.number <= LAST_OF_THE_RULES else _TACTICS


def _unlinked(markup: str) -> SafeString:
    """A result is itself a link, so it can hold none."""
    return SafeString(re.sub(r"</?a\b[^>]*>", "", conditional_escape(markup)))
