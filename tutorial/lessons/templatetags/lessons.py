from django import template

from tutorial.lessons.course import lessons

register = template.Library()


@register.filter
def lesson_title(slug: str) -> str:
    return lessons()[slug].title
