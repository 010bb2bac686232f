"""A counted round, laid out."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules.tallies import Counted, Tally
from game.wording.numbers import points
from game.wording.results import why_clubs
from game.wording.sentences import all_of, say


@dataclass(frozen=True)
class Count:
    """A counted round for its template."""

    names: Sequence[str]
    tallies: Sequence[Tally]
    counted: Sequence[Counted]

    @property
    def totals(self) -> list[int]:
        return [each.score.total for each in self.counted]

    @property
    def sides(self) -> list[tuple[str, Counted]]:
        return list(zip(self.names, self.counted, strict=True))

    @property
    def in_words(self) -> str:
        return all_of(
            say(_("{points} for {name}"), name=name, points=points(each.score.total))
            for name, each in self.sides
        )

    @property
    def notes(self) -> list[str]:
        notes: list[str] = [why_clubs([tally.clubs for tally in self.tallies], self.names)]
        for name, each in self.sides:
            if each.past_limit:
                sentence = _("{name} began the round at the sur limit, so their surs do not count.")
                notes.append(say(sentence, name=name))
            if each.cancelled:
                sentence = _("Of {name}'s surs, {points} were cancelled.")
                notes.append(say(sentence, name=name, points=points(each.cancelled)))
        return notes
