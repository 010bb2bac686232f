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
from tutorial.insights.today.plan import Needs
from tutorial.insights.today.stints import Activity, Stint

COOKIE = "today"
#: For a visitor who has stored nothing, or whose browser has withheld its cookies this once.
NEWCOMERS_COOKIE = "today_new"
#: For this long after its latest step, other pages lead back to an outing, even past midnight.
ATTENTION = timedelta(hours=1)


@dataclass(frozen=True)
class Outing:
    #: None for a visitor who had stored nothing when it began.
    learner: int | None
    began: datetime
    #: Each skill's level then.
    levels: dict[str, int]
    #: What the learner has turned down today.
    without: list[Activity]
    #: Those still to do, and when the first of them began. With none left, when the last ended.
    stints: list[Stint]
    stint_began: datetime
    last_step: datetime
    #: The questions, lessons and rounds of the stints that are over.
    behind: int = 0

    @classmethod
    def begin(cls, needs: Needs, without: Collection[Activity]) -> Self:
        levels, now = _levels_of(needs.learner), timezone.now()
        return cls(needs.learner, now, levels, list(without), needs.plan(without), now, now)

    @classmethod
    def of(cls, request: SiteRequest) -> Self | None:
        """The latest, if it is this learner's, and today's or still fresh."""
        return cls._in(request, COOKIE) or cls._in(request, NEWCOMERS_COOKIE)

    @classmethod
    def todays(cls, request: SiteRequest) -> Self | None:
        """One that ended before midnight still has its outcome, but is not today's practice."""
        outing = cls.of(request)
        return None if outing and outing.ended_before_today else outing

    @classmethod
    def _in(cls, request: SiteRequest, cookie: str) -> Self | None:
        try:
            kept = signing.loads(request.COOKIES.get(cookie, ""), salt=COOKIE)
        except signing.BadSignature:
            return None
        outing = cls(
            kept["learner"],
            datetime.fromisoformat(kept["began"]),
            kept["levels"],
            [Activity(each) for each in kept["without"]],
            [Stint(Activity(activity), *rest) for activity, *rest in kept["stints"]],
            datetime.fromisoformat(kept["stint_began"]),
            datetime.fromisoformat(kept["last_step"]),
            kept["behind"],
        )
        is_todays = outing.is_fresh or timezone.localdate(outing.began) == timezone.localdate()
        if outing.learner is None:
            is_theirs = not request.user.is_authenticated
        else:
            is_theirs = outing.learner == request.find_learner()
        return outing if is_todays and is_theirs else None

    def keep(self, request: SiteRequest, response: HttpResponse) -> None:
        kept = vars(self) | {
            "began": self.began.isoformat(),
            "stints": [astuple(stint) for stint in self.stints],
            "stint_began": self.stint_began.isoformat(),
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
        return not self.stints

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.last_step < ATTENTION

    @property
    def ended_before_today(self) -> bool:
        return self.is_over and timezone.localdate(self.stint_began) < timezone.localdate()

    def to_come(self, learner: int | None) -> list[Stint]:
        """What is left of each stint."""
        starts = chain([self.stint_began], repeat(timezone.now()))
        return [
            replace(stint, count=left)
            for stint, start in zip(self.stints, starts, strict=False)
            if (left := stint.left(learner, start))
        ]

    def done(self, learner: int | None) -> int:
        return self.behind + self.stints[0].done_since(learner, self.stint_began)

    def progress(self, learner: int | None) -> tuple[int, int]:
        """How much is done, and of how much."""
        done = self.done(learner)
        return done, done + sum(stint.count for stint in self.to_come(learner))

    def going_on(self, learner: int | None) -> tuple[Self, str | None]:
        """Past the stints that are done, with the address of the next thing to do."""
        outing = self
        while outing.stints:
            stint, *later = outing.stints
            if address := stint.next_address(learner, outing.stint_began):
                return outing, address
            behind = outing.done(learner)
            outing = replace(outing, stints=later, stint_began=timezone.now(), behind=behind)
        return outing, None


def _levels_of(learner: int | None) -> dict[str, int]:
    standing = Standing.objects.of(learner)
    return {kind: int(standing.skill(kind).level) for kind in standing.skills}
