import json
from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from game.drawing.verdicts import Badge, Remark, ShownVerdict, title_for_an_answer
from game.wording.numbers import points
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.progress.mastery import Level
from tutorial.questions.position import position_of
from tutorial.questions.sheet import Sheet
from tutorial.questions.task import Task

register = template.Library()


@register.filter
def lesson_url(taught_at: str) -> str:
    slug, _hash, anchor = taught_at.partition("#")
    return f"{reverse('lessons:lesson', args=[slug])}#{anchor}"


@register.filter
def position_json(task: Task[Any]) -> str:
    return json.dumps(position_of(task))


@register.filter
def difficulty_name(difficulty: int) -> str:
    return (_("Easy"), _("Medium"), _("Hard"))[difficulty - 1]


@register.filter
def level_name(level: Level) -> str:
    return (_("Not tried"), _("Learning"), _("Familiar"), _("Skilled"), _("Mastered"))[level]


@register.inclusion_tag("drawing/verdict.html")
def verdict_on(sheet: Sheet, attempt: ExerciseAttempt | None, note: str) -> dict[str, ShownVerdict]:
    """A scored question has an `attempt`. A `note` is what the lesson's writer adds."""
    assert sheet.verdict
    is_right, fault, slips = sheet.verdict.right, sheet.verdict.fault, sheet.verdict.slips
    remarks = [Remark(fault)] if fault else []
    for slip in slips:
        remarks.append(Remark(str(slip.thought), "", lesson_url(slip.taught_at), slip.slug))
    if explanation := sheet.explanation:
        lead = _("The right answer:") if remarks else ""
        passage = attempt.passage if attempt and not is_right and not slips else ""
        remarks.append(Remark(explanation, lead, passage and lesson_url(passage)))
    if note:
        remarks.append(Remark(note))
    badges = []
    if attempt and attempt.points:
        badges.append(Badge(_("You earn %(points)s") % {"points": points(attempt.points)}))
    title = title_for_an_answer(is_right=is_right, is_given=sheet.given is not None)
    return {"verdict": ShownVerdict(is_right, title, remarks, badges)}
