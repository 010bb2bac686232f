"""The short answers to common questions, which writers keep in `content/answers/`."""

import re
from dataclasses import dataclass

from tutorial.lessons.course import CONTENT_DIR
from tutorial.lessons.fields import LessonError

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
