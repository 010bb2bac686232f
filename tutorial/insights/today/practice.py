"""One go at today's five minutes. It lasts a day at most, so a cookie holds it and no row does."""

from collections.abc import Collection
from dataclasses import astuple, dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, repeat
from typing import Self

from django.core import signing
from django.http import HttpResponse
from django.utils import timezone

from game.serving.pages import keep_cookie
from game.serving.requests import SiteRequest
from tutorial.exercises.models import Standing
from tutorial.insights.today.plan import Profile
from tutorial.insights.today.steps import Activity, PlanStep

COOKIE = "today"
#: For a visitor who has stored nothing, or whose browser has withheld its cookies this once.
NEWCOMERS_COOKIE = "today_new"
#: For this long after its latest step, other pages lead back to a practice, even past midnight.
ATTENTION = timedelta(hours=1)


@dataclass(frozen=True)
class Practice:
    #: None for a visitor who had stored nothing when it began.
    learner: int | None
    began: datetime
    #: Each skill's level then.
    levels: dict[str, int]
    #: What the learner has turned down today.
    without: list[Activity]
    #: Those still to do, and when the first of them began. With none left, when the last ended.
    steps: list[PlanStep]
    step_began: datetime
    last_step: datetime
    #: The questions, lessons and rounds of the steps that are over.
    behind: int = 0

    @classmethod
    def begin(cls, profile: Profile, without: Collection[Activity]) -> Self:
        levels, now = _levels_of(profile.learner), timezone.now()
        return cls(profile.learner, now, levels, list(without), profile.plan(without), now, now)

    @classmethod
    def of(cls, request: SiteRequest) -> Self | None:
        """The latest, if it is this learner's, and today's or still fresh."""
        return cls._in(request, COOKIE) or cls._in(request, NEWCOMERS_COOKIE)

    @classmethod
    def todays(cls, request: SiteRequest) -> Self | None:
        """One that ended before midnight still has its outcome, but is not today's practice."""
        practice = cls.of(request)
        return None if practice and practice.ended_before_today else practice

    @classmethod
    def _in(cls, request: SiteRequest, cookie: str) -> Self | None:
        try:
            kept = signing.loads(request.COOKIES.get(cookie, ""), salt=COOKIE)
        except signing.BadSignature:
            return None
        practice = cls(
            kept["learner"],
            datetime.fromisoformat(kept["began"]),
            kept["levels"],
            [Activity(each) for each in kept["without"]],
            [PlanStep(Activity(activity), *rest) for activity, *rest in kept["stints"]],
            datetime.fromisoformat(kept["stint_began"]),
            datetime.fromisoformat(kept["last_step"]),
            kept["behind"],
        )
        is_todays = practice.is_fresh or timezone.localdate(practice.began) == timezone.localdate()
        if practice.learner is None:
            is_theirs = not request.user.is_authenticated
        else:
            is_theirs = practice.learner == request.find_learner()
        return practice if is_todays and is_theirs else None

    def keep(self, request: SiteRequest, response: HttpResponse) -> None:
        kept = {
            "learner": self.learner,
            "levels": self.levels,
            "without": self.without,
            "behind": self.behind,
            "began": self.began.isoformat(),
            "stints": [astuple(step) for step in self.steps],
            "stint_began": self.step_began.isoformat(),
            "last_step": self.last_step.isoformat(),
        }
        if self.learner and NEWCOMERS_COOKIE in request.COOKIES:
            response.delete_cookie(NEWCOMERS_COOKIE)
        cookie = COOKIE if self.learner else NEWCOMERS_COOKIE
        keep_cookie(request, response, cookie, signing.dumps(kept, salt=COOKIE, compress=True))

    @staticmethod
    def forget(response: HttpResponse) -> None:
        for cookie in (COOKIE, NEWCOMERS_COOKIE):
            response.delete_cookie(cookie)

    def handed_to(self, account: int, *, is_new: bool) -> Self:
        """Call it before the merge: what an account knew already is no gain of today's."""
        known = {} if is_new else _levels_of(account)
        higher = {kind: level for kind, level in known.items() if level > self.levels.get(kind, 0)}
        return replace(self, learner=account, levels=self.levels | higher)

    @property
    def is_over(self) -> bool:
        return not self.steps

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.last_step < ATTENTION

    @property
    def ended_before_today(self) -> bool:
        return self.is_over and timezone.localdate(self.step_began) < timezone.localdate()

    def to_come(self, learner: int | None) -> list[PlanStep]:
        """What is left of each step."""
        starts = chain([self.step_began], repeat(timezone.now()))
        return [
            replace(step, count=left)
            for step, start in zip(self.steps, starts, strict=False)
            if (left := step.left(learner, start))
        ]

    def done(self, learner: int | None) -> int:
        return self.behind + self.steps[0].done_since(learner, self.step_began)

    def progress(self, learner: int | None) -> tuple[int, int]:
        """How much is done, and of how much."""
        done = self.done(learner)
        return done, done + sum(step.count for step in self.to_come(learner))

    def advanced(self, learner: int | None) -> tuple[Self, str | None]:
        """Past the steps that are done, with the address of the next thing to do."""
        practice = self
        while practice.steps:
            step, *later = practice.steps
            if address := step.next_address(learner, practice.step_began):
                return practice, address
            behind = practice.done(learner)
            practice = replace(practice, steps=later, step_began=timezone.now(), behind=behind)
        return practice, None


def _levels_of(learner: int | None) -> dict[str, int]:
    standing = Standing.objects.of(learner)
    return {kind: int(standing.skill(kind).level) for kind in standing.skills}
