"""Written questions, for points that the rules cannot make a question of."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Self

from django.utils.html import format_html
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tutorial.lessons.fields import parse_fields, take
from tutorial.lessons.prose import address, inline
from tutorial.lessons.tasks import MultipleChoice

QUIZZES_DIR = Path(__file__).parents[1] / "content" / "quizzes"


@dataclass(frozen=True)
class Written(MultipleChoice):
    ask: str
    #: The "lesson#anchor" that teaches it.
    passage: str

    def prompt(self) -> str:
        return inline(self.ask)

    def hints_after(self, wrong: int) -> tuple[str, ...]:
        words = _("The answer is in this part of the lesson.")
        return (format_html('<a href="{}">{}</a>', address(f"lesson:{self.passage}"), words),)

    def shuffled(self, rng: Random) -> Self:
        return replace(self, option=tuple(rng.sample(self.option, len(self.option))))


def written_on(passage: str) -> list[Written]:
    return [each for each in written_in(get_language()) if each.passage == passage]


@cache
def written_in(language: str) -> list[Written]:
    text = (QUIZZES_DIR / f"{language}.md").read_text(encoding="utf-8-sig")
    found, passage = [], ""
    for part in filter(None, map(str.strip, text.split("\n\n"))):
        if part.startswith("## "):
            passage = part.removeprefix("## ")
            continue
        fields = parse_fields(part)
        right = f"* {take(fields, 'right')} | {take(fields, 'why')}"
        options = (right, *take(fields, "wrong").splitlines())
        found.append(Written(options, take(fields, "ask"), passage))
    return found
