"""A lesson's page. It is the same for everyone, so it is rendered and compressed once."""

import gzip
import hashlib
from dataclasses import dataclass
from functools import lru_cache

from django.conf import settings
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import get_language

from tutorial.lessons.blocks import Block
from tutorial.lessons.course import lessons
from tutorial.lessons.lesson import Lesson


@dataclass(frozen=True)
class Page:
    html: bytes
    gzipped: bytes
    etag: str


def untouched_page(lesson: Lesson) -> Page:
    render = _untouched_page.__wrapped__ if settings.DEBUG else _untouched_page
    return render(lesson.slug, get_language())


@lru_cache(maxsize=128)
def _untouched_page(slug: str, language: str) -> Page:
    html = render_page(lessons()[slug]).encode()
    return Page(html, gzip.compress(html), f'W/"{hashlib.sha256(html).hexdigest()[:20]}"')


def render_page(lesson: Lesson, tried: Block | None = None, query: QueryDict | None = None) -> str:
    """With no request, so that no token, session or name can get into it."""
    parts = [
        render_block(lesson, part, query if part is tried else None)
        if isinstance(part, Block)
        else part
        for part in lesson.parts
    ]
    previous, following = neighbours(lesson)
    context = {"lesson": lesson, "parts": parts, "previous": previous, "next": following}
    return render_to_string("lessons/lesson.html", context | {"section": "lessons"})


def render_block(lesson: Lesson, block: Block, query: QueryDict | None) -> str:
    number = lesson.blocks.index(block) + 1
    context = {"lesson": lesson, "this": block, "number": number, "anchor": f"try-{number}"}
    return render_to_string(block.template, context | block.context(query))


def neighbours(lesson: Lesson) -> tuple[Lesson | None, Lesson | None]:
    by_number = {each.number: each for each in lessons().values()}
    return by_number.get(lesson.number - 1), by_number.get(lesson.number + 1)
