"""A learner's skills, laid out for pages."""

from dataclasses import dataclass

from tutorial.exercises.kinds import KINDS
from tutorial.exercises.models import Standing
from tutorial.exercises.progress.mastery import MASTERED, Skill
from tutorial.questions.task import Slip


@dataclass(frozen=True)
class SkillRow:
    slug: str
    title: str
    summary: str
    emblem: str
    skill: Skill
    suspected: list[Slip]
    top: int = MASTERED


def skill_rows(standing: Standing) -> list[SkillRow]:
    rows = []
    for slug, kind in KINDS.items():
        skill = standing.skill(slug)
        suspected = [slip for slip in kind.slips if slip.slug in skill.suspected]
        rows.append(
            SkillRow(slug, str(kind.title), str(kind.summary), kind.emblem, skill, suspected)
        )
    return rows
