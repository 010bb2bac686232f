"""The themes as the puzzles' pages offer them."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from game.coach import Theme
from game.rules.cards import Card, parse_in_order
from game.wording.coaching import theme_name
from tutorial.lessons.course import lesson_for

EMBLEMS = {
    Theme.GUARDING: "KS 4H 9D",
    Theme.SETTING_UP: "3S 8H",
    Theme.CLUBS: "5C 7C 9C",
    Theme.JACKS: "JS JH",
    Theme.PRIZES: "2C TD",
    Theme.CAPTURES: "2H 4S 5D",
    Theme.COUNTING: "7S 7H 7D",
    Theme.READING: "QS QD",
    Theme.LAST_DEAL: "JC AD TS",
}


class OfferedTheme(NamedTuple):
    theme: Theme
    solved: int = 0
    missed: int = 0

    @property
    def name(self) -> str:
        return theme_name(self.theme)

    @property
    def lesson_url(self) -> str:
        return reverse("lessons:lesson", args=[lesson_for(self.theme)])

    @property
    def tried(self) -> int:
        return self.solved + self.missed

    @property
    def emblem(self) -> tuple[Card, ...]:
        return parse_in_order(EMBLEMS[self.theme])

    @property
    def summary(self) -> str:
        return {
            Theme.GUARDING: _("Leave a table that they cannot clear."),
            Theme.SETTING_UP: _("Leave a table that you can clear next."),
            Theme.CLUBS: _("Be the first to hold seven clubs."),
            Theme.JACKS: _("Spend it now, or wait for more?"),
            Theme.PRIZES: _("Two cards that are worth five points."),
            Theme.CAPTURES: _("What you leave matters as much as what you take."),
            Theme.COUNTING: _("What has gone tells you what is safe."),
            Theme.READING: _("What they did not take tells you what they hold."),
            Theme.LAST_DEAL: _("Every card is known, and they make no mistakes. Play to the end."),
        }[self.theme]


def theme_named(slug: str) -> Theme | None:
    return next((theme for theme in Theme if theme == slug), None)
