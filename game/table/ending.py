"""The end of a round, laid out for its page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.language.results import why_ahead, why_clubs
from game.language.sentences import say
from game.rules.cards import CLUBS, Cards
from game.rules.scoring import Item, Line, Result


@dataclass(frozen=True)
class Ending:
    """A finished round, its sides in order of rank."""

    result: Result
    names: list[str]
    own_side: int
    swept: Cards

    @property
    def own_place(self) -> int:
        return self.result.ranking.index(self.own_side)

    @property
    def ranked(self) -> list[tuple[str, int, int]]:
        scores = self.result.scores
        return [
            (self.names[side], scores[side].total, len(scores[side].pile))
            for side in self.result.ranking
        ]

    @property
    def lines(self) -> list[tuple[Item, tuple[Line, ...]]]:
        by_side = [self.result.scores[side].lines for side in self.result.ranking]
        return [(lines[0].item, lines) for lines in zip(*by_side, strict=True)]

    @property
    def sweep(self) -> str:
        if not self.swept or self.result.last_capturer is None:
            return _("Nothing was left on the table at the end.")
        sentence = _("The cards left on the table go to whoever captured last: {name}.")
        return say(sentence, name=self.names[self.result.last_capturer])

    @property
    def notes(self) -> list[str]:
        clubs = [len(score.pile & CLUBS) for score in self.result.scores]
        ties = (why_ahead(tie, self.names) for tie in self.result.ties)
        return [why_clubs(clubs, self.names), *ties]
