"""How far one reader has come."""

from dataclasses import dataclass
from typing import Self

from game.web.requests import SiteRequest
from tutorial.lessons.course import LAST_OF_THE_RULES, lessons
from tutorial.lessons.lesson import Lesson
from tutorial.lessons.models import Completion

#: The lesson last opened. A cookie, because merely reading writes no row.
READING_COOKIE = "reading"


@dataclass(frozen=True)
class Course:
    lessons: list[Lesson]
    #: Slugs, in the order done.
    done: list[str]
    last_opened: str | None

    @classmethod
    def of(cls, request: SiteRequest) -> Self:
        known = lessons()
        completions = Completion.objects.filter(learner=request.find_learner(), lesson__in=known)
        done = list(completions.order_by("done_at").values_list("lesson", flat=True))
        opened = request.COOKIES.get(READING_COOKIE)
        return cls(list(known.values()), done, opened if opened in known else None)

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
