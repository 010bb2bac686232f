from collections.abc import Iterable

from django import template

from game.coach import Theme
from tutorial.lessons.course import lesson_for, lessons
from tutorial.lessons.lesson import Lesson

register = template.Library()


@register.filter
def lessons_for(themes: Iterable[Theme]) -> list[Lesson]:
    return [lessons()[slug] for slug in dict.fromkeys(map(lesson_for, themes))]
