"""What came of an outing, read from what the learner stored while it lasted."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.wording.numbers import about
from game.wording.sentences import say
from tutorial.exercises.models import Attempt, Standing
from tutorial.exercises.progress.mastery import Level
from tutorial.exercises.progress.skills import skill_rows
from tutorial.exercises.templatetags.exercises import level_name
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.today.outing import Outing
from tutorial.lessons.course import lessons
from tutorial.lessons.models import Quiz
from tutorial.puzzles.models import PuzzleAttempt

Span = tuple[datetime, datetime]


@dataclass(frozen=True)
class Finding:
    text: str
    is_gain: bool = True
    url: str | None = None


def findings(outing: Outing, learner: int | None, play: OwnPlay) -> list[Finding]:
    """What improved comes first."""
    span = outing.began, outing.stint_began
    found = [
        *_lessons(learner, span),
        *_skills(learner, outing.levels),
        *_questions(learner, span),
        *_puzzles(learner, span),
        *_rounds(play, span),
    ]
    return sorted(found, key=lambda finding: not finding.is_gain)


def _lessons(learner: int | None, span: Span) -> Iterator[Finding]:
    for quiz in Quiz.objects.passed_by(learner).filter(passed_at__range=span):
        yield Finding(
            say(_("You passed the lesson “{title}”."), title=lessons()[quiz.lesson].title)
        )


def _skills(learner: int | None, before: dict[str, int]) -> Iterator[Finding]:
    for row in skill_rows(Standing.objects.of(learner)):
        # Merely trying a skill is its first level.
        if row.skill.level > max(before.get(row.slug, Level.UNTRIED), Level.LEARNING):
            told = _("In “{skill}” you have reached the level “{level}”.")
            yield Finding(say(told, skill=row.title, level=level_name(row.skill.level)))


def _questions(learner: int | None, span: Span) -> Iterator[Finding]:
    answered = Attempt.objects.answered_by(learner).filter(answered_at__range=span)
    if mended := answered.filter(is_repeat=True, right=True, hints=0).count():
        told = ngettext(
            "You got {count} question right that you had missed before.",
            "You got {count} questions right that you had missed before.",
            mended,
        )
        yield Finding(say(told, count=mended))
    if asked := answered.filter(is_repeat=False).count():
        right = answered.filter(is_repeat=False, right=True).count()
        told = _("New questions: {right} right out of {asked}.")
        yield Finding(say(told, right=right, asked=asked), is_gain=right == asked)
    if answered.filter(right=False).exists():
        yield Finding(_("What you missed will come back, until you have it."), is_gain=False)


def _puzzles(learner: int | None, span: Span) -> Iterator[Finding]:
    answered = list(PuzzleAttempt.objects.answered_by(learner).filter(answered_at__range=span))
    if own := [each.right and not each.hinted for each in answered if each.sitting]:
        told = _("Positions that you had misplayed: {right} right out of {asked} this time.")
        yield Finding(say(told, right=sum(own), asked=len(own)), is_gain=any(own))
    if new := [each.right for each in answered if not each.sitting]:
        told = _("Puzzles: {right} right out of {asked}.")
        yield Finding(say(told, right=sum(new), asked=len(new)), is_gain=all(new))
    ratings = [round(each.rating) for each in answered if each.rating is not None]
    if (rise := sum(each.change or 0 for each in answered)) > 0:
        told = _("Your puzzle rating rose from {before} to {after}.")
        yield Finding(say(told, before=ratings[-1] - rise, after=ratings[-1]))


def _rounds(play: OwnPlay, span: Span) -> Iterator[Finding]:
    began, ended = span
    earlier = [play.lost_in(part) for part in play.measured if part.round.started < began]
    for part in reversed(play.parts):
        if not (began <= part.round.started <= ended and part.pk in play.results):
            continue
        lost, url = play.lost_in(part), reverse("review:own", args=[part.round_id])
        if earlier and part in play.measured and round(lost, 1) < round(fmean(earlier), 1):
            told = _("Points that your moves lost in this round: {lost}. It is usually {usual}.")
            yield Finding(say(told, lost=about(lost), usual=about(fmean(earlier))), url=url)
        else:
            told = _("Points that your moves lost in this round: {lost}.")
            yield Finding(say(told, lost=about(lost)), is_gain=False, url=url)
