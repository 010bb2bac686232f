import json
from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from game.rules.cards import Card, parse_in_order
from tutorial.exercises.progress.mastery import Level
from tutorial.exercises.questions.position import position_of
from tutorial.exercises.questions.task import Task

register = template.Library()


@register.filter
def lesson_url(taught_at: str) -> str:
    slug, _hash, anchor = taught_at.partition("#")
    return f"{reverse('lessons:lesson', args=[slug])}#{anchor}"


@register.filter
def position_json(task: Task[Any]) -> str:
    return json.dumps(position_of(task))


@register.filter
def as_cards(notation: str) -> tuple[Card, ...]:
    return parse_in_order(notation)


@register.filter
def difficulty_name(difficulty: int) -> str:
    return (_("Easy"), _("Medium"), _("Hard"))[difficulty - 1]


@register.filter
def level_name(level: Level) -> str:
    return (_("Not tried"), _("Learning"), _("Familiar"), _("Skilled"), _("Mastered"))[level]
