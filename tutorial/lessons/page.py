"""A lesson's page. It is the same for everyone, so it is rendered once."""

from functools import lru_cache

from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import get_language

from game.serving.addresses import context_for
from tutorial.lessons.blocks import Block
from tutorial.lessons.course import lessons, pages
from tutorial.lessons.lesson import Lesson


def untouched_page(lesson: Lesson, origin: str) -> bytes:
    render = _untouched_page.__wrapped__ if settings.DEBUG else _untouched_page
    return render(lesson.slug, get_language(), origin)


@lru_cache(maxsize=128)
def _untouched_page(slug: str, language: str, origin: str) -> bytes:
    return render_page(pages()[slug], origin).encode()


def render_page(
    lesson: Lesson, origin: str, tried: Block | None = None, query: QueryDict | None = None
) -> str:
    """With no request, so that no token, session or name can get into it."""
    parts = [
        render_block(lesson, part, query if part is tried else None)
        if isinstance(part, Block)
        else part
        for part in lesson.parts
    ]
    previous, following = neighbours(lesson)
    context: dict[str, object] = {
        "lesson": lesson,
        "parts": parts,
        "previous": previous,
        "next": following,
    }
    context["section"] = "lessons"
    return render_to_string("lessons/lesson.html", context | context_for(origin, lesson.url))


def render_block(lesson: Lesson, block: Block, query: QueryDict | None) -> str:
    number = lesson.blocks.index(block) + 1
    context = {"lesson": lesson, "this": block, "number": number, "anchor": f"try-{number}"}
    return render_to_string(block.template, context | block.context(query))


def neighbours(lesson: Lesson) -> tuple[Lesson | None, Lesson | None]:
    if not lesson.number:
        return None, None
    by_number = {each.number: each for each in lessons().values()}
    return by_number.get(lesson.number - 1), by_number.get(lesson.number + 1)
