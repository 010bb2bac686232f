"""A lesson's whole page and its steps. They are alike for all who play by the same rules."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain
from typing import Any

from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import get_language

from game.rules.ruleset import ONLINE, Rules
from game.serving.addresses import context_for
from tutorial.exercises.kinds.kind import Kind
from tutorial.lessons.blocks import Block, Try
from tutorial.lessons.course import SHEET, lessons, pages
from tutorial.lessons.lesson import Lesson, Part
from tutorial.lessons.models import QUESTIONS


@dataclass(frozen=True)
class Page:
    """It is rendered with no request, so that no token, session or name can get into it."""

    lesson: Lesson
    #: None for the whole lesson.
    step: int | None = None
    #: The reader's own.
    rules: Rules = ONLINE

    @property
    def url(self) -> str:
        return self.lesson.step_url(self.step) if self.step else self.lesson.url

    @property
    def parts(self) -> list[Part]:
        return self.lesson.steps[self.step - 1] if self.step else self.lesson.parts

    def untouched(self, origin: str) -> bytes:
        render = _untouched.__wrapped__ if settings.DEBUG else _untouched
        return render(self.lesson.slug, self.step, self.rules, get_language(), origin)

    def render(
        self, origin: str, tried: Block | None = None, query: QueryDict | None = None
    ) -> str:
        parts = [
            self.render_block(part, query if part is tried else None)
            if isinstance(part, Block)
            else part
            for part in self.parts
        ]
        context = {"lesson": self.lesson, "parts": parts, "section": "lessons"}
        context |= context_for(origin, self.url)
        if self.step:
            context |= place_on_the_bar(self.lesson, self.step)
            context["asks"] = any(isinstance(part, Block) and part.tries for part in self.parts)
            context["whole"] = origin + self.lesson.url
            return render_to_string("lessons/step.html", context)
        by_number = {each.number: each for each in lessons().values() if self.lesson.number}
        context["previous"] = by_number.get(self.lesson.number - 1)
        context["next"] = by_number.get(self.lesson.number + 1)
        is_sheet = self.lesson.slug == SHEET
        return render_to_string(f"lessons/{'sheet' if is_sheet else 'lesson'}.html", context)

    def render_block(self, block: Block, query: QueryDict | None = None) -> str:
        number = self.lesson.blocks.index(block) + 1
        context: dict[str, Any] = {
            "this": block,
            "number": number,
            "anchor": f"try-{number}",
            "here": self.url,
        }
        context["is_new"] = self._is_first_of_its_task(block)
        context["onward"] = self.step and self.lesson.step_url(self.step + 1)
        context |= block.for_reader(self.rules) | block.context(query)
        if self.step and isinstance(block, Try) and isinstance(block.task, Kind):
            # An exercise's first hint is its rule, which the step has just given.
            sheet = context["sheet"]
            context["sheet"] = replace(sheet, second_try=sheet.second_try[-1:])
        return render_to_string(block.template, context)

    def _is_first_of_its_task(self, block: Block) -> bool:
        """Only that one says what to tap."""
        firsts: dict[str, Block] = {}
        for each in chain(*self.lesson.steps) if self.step else self.parts:
            if isinstance(each, Try) and each.tries:
                firsts.setdefault(each.task.slug, each)
        return block in firsts.values()


@lru_cache(maxsize=256)
def _untouched(slug: str, step: int | None, rules: Rules, language: str, origin: str) -> bytes:
    return Page(pages()[slug], step, rules).render(origin).encode()


def place_on_the_bar(lesson: Lesson, number: int) -> dict[str, object]:
    """A lesson's screens are its steps and then its questions."""
    return {
        "screen": number,
        "screens": len(lesson.steps) + QUESTIONS,
        "onward": lesson.step_url(number + 1),
    }
