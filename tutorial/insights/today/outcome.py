"""What came of a practice, read from what the learner stored while it lasted."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.wording.numbers import about
from game.wording.sentences import say
from tutorial.exercises.models import ExerciseAttempt, Standing
from tutorial.exercises.progress.mastery import Level
from tutorial.exercises.progress.skills import skill_rows
from tutorial.exercises.templatetags.exercises import level_name
from tutorial.insights.own_play import OwnPlay
from tutorial.insights.today.practice import Practice
from tutorial.lessons.course import lessons
from tutorial.lessons.models import Completion
from tutorial.puzzles.models import PuzzleAttempt

Span = tuple[datetime, datetime]
#: The earlier rounds that it takes to say what a learner usually loses.
FEWEST_FOR_A_USUAL = 3


@dataclass(frozen=True)
class Finding:
    text: str
    is_gain: bool = True
    url: str | None = None


def findings(practice: Practice, learner: int | None, play: OwnPlay) -> list[Finding]:
    """What improved comes first."""
    span = practice.began, practice.step_began
    found = [
        *_lessons(learner, span),
        *_skills(learner, practice.levels),
        *_questions(learner, span),
        *_puzzles(learner, span),
        *_rounds(play, span),
    ]
    return sorted(found, key=lambda finding: not finding.is_gain)


def _lessons(learner: int | None, span: Span) -> Iterator[Finding]:
    for slug in Completion.objects.filter(done_at__range=span).lessons_of(learner):
        yield Finding(say(_("You passed the lesson “{title}”."), title=lessons()[slug].title))


def _skills(learner: int | None, before: dict[str, int]) -> Iterator[Finding]:
    for row in skill_rows(Standing.objects.of(learner)):
        # Merely trying a skill is its first level.
        if row.skill.level > max(before.get(row.slug, Level.UNTRIED), Level.LEARNING):
            told = _("In “{skill}” you have reached the level “{level}”.")
            yield Finding(say(told, skill=row.title, level=level_name(row.skill.level)))


def _questions(learner: int | None, span: Span) -> Iterator[Finding]:
    attempts = ExerciseAttempt.objects.answered_by(learner).filter(answered_at__range=span)
    if exercises := list(attempts.outside_lessons()):
        hinted = sum(each.right and each.hints > 0 for each in exercises)
        right = sum(each.right for each in exercises)
        told = _tally(_("Exercises: {right} right out of {asked}."), right, len(exercises), hinted)
        yield Finding(told, is_gain=right - hinted == len(exercises))
    met = {each.original_id for each in attempts}
    still_missed = ExerciseAttempt.objects.missed_by(learner).filter(question_id__in=met)
    waiting = set(still_missed.values_list("question_id", flat=True))
    repeated = {each.original_id for each in exercises if each.is_repeat and each.right}
    if mended := len(repeated - waiting):
        told = ngettext(
            "You put right {count} question that you had missed before.",
            "You put right {count} questions that you had missed before.",
            mended,
        )
        yield Finding(say(told, count=mended))
    if waiting:
        told = ngettext(
            "{count} question will come back, until you get it right without a hint.",
            "{count} questions will come back, until you get them right without a hint.",
            len(waiting),
        )
        yield Finding(say(told, count=len(waiting)), is_gain=False)


def _puzzles(learner: int | None, span: Span) -> Iterator[Finding]:
    answered = list(PuzzleAttempt.objects.answered_by(learner).filter(answered_at__range=span))
    if own := [each for each in answered if each.sitting]:
        right, hinted = _solved(own)
        told = _("Mistakes from your games: {right} right out of {asked} this time.")
        yield Finding(_tally(told, right, len(own), hinted), is_gain=right > hinted)
    if new := [each for each in answered if not each.sitting]:
        right, hinted = _solved(new)
        told = _("Puzzles: {right} right out of {asked}.")
        yield Finding(_tally(told, right, len(new), hinted), is_gain=right - hinted == len(new))
    ratings = [round(each.rating) for each in answered if each.rating is not None]
    if (rise := sum(each.change or 0 for each in answered)) > 0:
        told = _("Your puzzle rating rose from {before} to {after}.")
        yield Finding(say(told, before=ratings[-1] - rise, after=ratings[-1]))


def _solved(attempts: list[PuzzleAttempt]) -> tuple[int, int]:
    """How many, and how many of those with a hint."""
    hinted = [each.hints > 0 for each in attempts if each.right]
    return len(hinted), sum(hinted)


def _tally(sentence: str, right: int, asked: int, hinted: int) -> str:
    """An answer that its page called right is counted as right, with a hint or without."""
    told = say(sentence, right=right, asked=asked)
    if not hinted:
        return told
    return say(_("{tally} A hint helped with {count}."), tally=told, count=hinted)


def _rounds(play: OwnPlay, span: Span) -> Iterator[Finding]:
    began, ended = span
    earlier = [play.lost_in(part) for part in play.measured if part.round.started < began]
    for part in reversed(play.parts):
        if not (began <= part.round.started <= ended and part.pk in play.results):
            continue
        lost, url = play.lost_in(part), reverse("review:own", args=[part.round_id])
        has_a_usual = len(earlier) >= FEWEST_FOR_A_USUAL
        if has_a_usual and part in play.measured and round(lost, 1) < round(fmean(earlier), 1):
            told = _("Points that your moves lost in this round: {lost}. It is usually {usual}.")
            yield Finding(say(told, lost=about(lost), usual=about(fmean(earlier))), url=url)
        else:
            told = _("Points that your moves lost in this round: {lost}.")
            yield Finding(say(told, lost=about(lost)), is_gain=False, url=url)
