from django.contrib.sitemaps import Sitemap
from django.urls import reverse

from game.coach import Theme
from tutorial.exercises.kinds import KINDS
from tutorial.lessons.course import pages

PLAIN_PAGES = (
    "home",
    "lessons:index",
    "exercises:index",
    "exercises:drills",
    "puzzles:next",
    "puzzles:daily",
    "puzzles:themes",
    "table:lobby",
    "table:bots",
    "referee:index",
    "referee:captures",
    "referee:count",
    "review:set_up",
)


class Pages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> list[tuple[str, list[str]]]:
        return [
            *((name, []) for name in PLAIN_PAGES),
            *(("lessons:lesson", [slug]) for slug in pages()),
            *(("exercises:kind", [slug]) for slug in KINDS),
            *(("puzzles:theme", [theme.value]) for theme in Theme),
            *(("referee:rule_set", [code]) for code in ("online", "home")),
        ]

    def location(self, item: tuple[str, list[str]]) -> str:
        return reverse(item[0], args=item[1])
