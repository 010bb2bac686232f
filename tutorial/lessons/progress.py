"""How far one reader has come."""

from dataclasses import dataclass
from typing import Self

from django.http import HttpResponse
from django.urls import reverse

from game.serving.addresses import origin
from game.serving.pages import keep_cookie
from game.serving.requests import SiteRequest
from tutorial.lessons.course import LAST_OF_THE_RULES, lessons
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import Completion

#: The lesson that the reader is on. A cookie, because merely reading writes no row.
READING_COOKIE = "reading"
#: Lessons that every page links to, for looking something up.
REFERENCE = ("at-a-glance", "about-these-rules")
#: The pages that list the course.
CONTENTS = ("home", "lessons:index")


def keep_place(request: SiteRequest, response: HttpResponse, lesson: Lesson) -> None:
    if lesson.number and request.COOKIES.get(READING_COOKIE) != lesson.slug:
        keep_cookie(request, response, READING_COOKIE, lesson.slug)


def is_looked_up(request: SiteRequest, lesson: Lesson) -> bool:
    """Whether a lesson is opened for an answer, which must not move the reader's place."""
    place = lessons().get(request.COOKIES.get(READING_COOKIE, ""))
    if place and place.number + 1 == lesson.number:
        return False
    came_from = request.headers.get("Referer", "")
    is_from_a_link = came_from.startswith(f"{origin(request)}/")
    is_from_contents = came_from.partition("?")[0] in [
        origin(request) + reverse(name) for name in CONTENTS
    ]
    return lesson.slug in REFERENCE or (is_from_a_link and not is_from_contents)


@dataclass(frozen=True)
class Course:
    lessons: list[Lesson]
    #: Slugs of the lessons read or passed, the earliest first.
    done: list[str]
    last_opened: str | None
    passed: list[str]

    @classmethod
    def of(cls, request: SiteRequest) -> Self:
        known, learner = lessons(), request.find_learner()
        done = Completion.objects.with_passes(learner) if learner else {}
        done = {slug: is_passed for slug, is_passed in done.items() if slug in known}
        passed = [slug for slug, is_passed in done.items() if is_passed]
        opened = request.COOKIES.get(READING_COOKIE)
        return cls(list(known.values()), list(done), opened if opened in known else None, passed)

    @property
    def parts(self) -> list[list[Lesson]]:
        parts = self.lessons[:LAST_OF_THE_RULES], self.lessons[LAST_OF_THE_RULES:]
        return [part for part in parts if part]

    @property
    def has_begun(self) -> bool:
        return bool(self.done or self.last_opened)

    @property
    def knows_the_rules(self) -> bool:
        return all(lesson.slug in self.done for lesson in self.parts[0])

    @property
    def resume_at(self) -> Lesson | None:
        """The first lesson not done, looking on from where the reader stopped."""
        stopped = self.last_opened or (self.done[-1] if self.done else None)
        start = next((at for at, each in enumerate(self.lessons) if each.slug == stopped), 0)
        onward = self.lessons[start:] + self.lessons[:start]
        return next((lesson for lesson in onward if lesson.slug not in self.done), None)
