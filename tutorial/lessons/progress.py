"""How far one reader has come along the path."""

from dataclasses import dataclass
from typing import Self

from django.http import HttpResponse
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from game.serving.pages import keep_cookie
from game.serving.requests import SiteRequest
from game.table.models import Player, StoredMatch
from game.wording.reading.text import read_number
from tutorial.lessons.course import TO_A_REAL_TABLE, lessons, pages, path
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import Completion, Quiz

#: The lesson and step that the reader is on. A cookie, because merely reading writes no row.
READING_COOKIE = "reading"


def keep_place(request: SiteRequest, response: HttpResponse, lesson: Lesson, step: int) -> None:
    if lesson.steps and request.COOKIES.get(READING_COOKIE) != (place := f"{lesson.slug}.{step}"):
        keep_cookie(request, response, READING_COOKIE, place)


@dataclass(frozen=True)
class Stop:
    """The first hand or a lesson, as one reader sees it."""

    title: str
    url: str
    #: The cards that stand for it.
    emblem: str
    is_done: bool
    stars: int = 0


@dataclass(frozen=True)
class Course:
    learner: int | None
    #: Slugs of the lessons that are done, the earliest first.
    done: list[str]
    last_opened: str | None
    step: int

    @classmethod
    def of(cls, request: SiteRequest) -> Self:
        known, learner = lessons(), request.find_learner()
        done = [slug for slug in Completion.objects.lessons_of(learner) if slug in known]
        opened, _dot, step = request.COOKIES.get(READING_COOKIE, "").partition(".")
        return cls(learner, done, opened if opened in known else None, read_number(step) or 1)

    @property
    def has_begun(self) -> bool:
        return bool(self.done or self.last_opened or self._has_played_the_first_hand)

    @property
    def knows_the_rules(self) -> bool:
        return set(TO_A_REAL_TABLE) <= set(self.done)

    @property
    def is_ready(self) -> bool:
        return self.knows_the_rules and self._has_played_the_first_hand

    @property
    def next_lesson(self) -> Lesson | None:
        return self.lesson_after(self.last_opened or (self.done[-1] if self.done else None))

    def lesson_after(self, slug: str | None) -> Lesson | None:
        """The first that is not done, looking on from this one, and first within its own part."""
        along = path()
        start = next((at for at, each in enumerate(along) if each.slug == slug), 0)
        left = [each for each in along[start:] + along[:start] if each.slug not in self.done]
        is_early = along[start].slug in TO_A_REAL_TABLE
        left.sort(key=lambda each: (each.slug in TO_A_REAL_TABLE) != is_early)
        return left[0] if left else None

    @property
    def resume_at(self) -> Stop | None:
        """The first hand comes first, or else last of what makes a learner ready."""
        if not self.is_ready and (self.knows_the_rules or not self.has_begun):
            return self._first_hand
        lesson = self.next_lesson
        return self._stop(lesson) if lesson else None

    @cached_property
    def to_a_real_table(self) -> list[Stop]:
        return [self._first_hand, *(self._stop(lessons()[slug]) for slug in TO_A_REAL_TABLE)]

    @property
    def playing_well(self) -> list[Stop]:
        return [self._stop(each) for each in path() if each.slug not in TO_A_REAL_TABLE]

    @property
    def reference(self) -> list[Stop]:
        """Every page, to be read whole."""
        return [Stop(each.title, each.url, "", each.slug in self.done) for each in pages().values()]

    @property
    def stops_done(self) -> int:
        return sum(stop.is_done for stop in self.to_a_real_table)

    def _stop(self, lesson: Lesson) -> Stop:
        is_done = lesson.slug in self.done
        stars = self._stars.get(lesson.slug, 0) if is_done else 0
        step = self.step if lesson.slug == self.last_opened and not is_done else 1
        return Stop(lesson.title, lesson.step_url(step), lesson.emblem, is_done, stars)

    @property
    def _first_hand(self) -> Stop:
        is_done = self._has_played_the_first_hand
        return Stop(_("The first hand"), reverse("guided:first"), "AH TD", is_done)

    @cached_property
    def _has_played_the_first_hand(self) -> bool:
        kinds = Player.objects.kinds_of(self.learner)
        return any(kind.way == StoredMatch.Way.FIRST_HAND and kind.has_ended for kind in kinds)

    @cached_property
    def _stars(self) -> dict[str, int]:
        return Quiz.objects.best_stars(self.learner)
