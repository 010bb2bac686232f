"""Which lesson teaches each of the coach's themes."""

from game.coach import Theme

_SLUGS = {
    Theme.GUARDING: "guarding-the-sur",
    Theme.SETTING_UP: "sur",
    Theme.CLUBS: "the-clubs-race",
    Theme.JACKS: "using-jacks",
    Theme.PRIZES: "counting-cards",
    Theme.CAPTURES: "the-clubs-race",
    Theme.COUNTING: "counting-cards",
    Theme.READING: "counting-cards",
    Theme.LAST_DEAL: "the-last-deal",
}


def lesson_for(theme: Theme) -> str:
    return _SLUGS[theme]
