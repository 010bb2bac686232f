"""A counted round, laid out."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from game.rules.recounting import Unknown
from game.rules.tallies import Counted, Tally
from game.wording.numbers import points
from game.wording.results import why_clubs
from game.wording.rulesets import whose_rule_for_tied_clubs
from game.wording.sentences import all_of, paragraph, say


@dataclass(frozen=True)
class TypedCount:
    """A round of which only the totals are known."""

    names: Sequence[str]
    totals: list[int]

    @property
    def in_words(self) -> str:
        return all_of(
            say(_("{points} for {name}"), name=name, points=points(total))
            for name, total in zip(self.names, self.totals, strict=True)
        )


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
        return TypedCount(self.names, self.totals).in_words

    @property
    def notes(self) -> list[str]:
        clubs = [tally.clubs for tally in self.tallies]
        caveat = whose_rule_for_tied_clubs() if clubs.count(max(clubs)) > 1 else None
        notes: list[str] = [paragraph(why_clubs(clubs, self.names), caveat)]
        for name, each in self.sides:
            if each.past_limit:
                sentence = _(
                    "{name} began the round with too many points, so their surs do not count."
                )
                notes.append(say(sentence, name=name))
            if each.cancelled:
                sentence = _("Of {name}'s surs, {points} were cancelled.")
                notes.append(say(sentence, name=name, points=points(each.cancelled)))
        return notes


def why_we_ask(unknown: Unknown) -> str:
    return {
        Unknown.LAST_DEAL_SURS: _("Surs now count in the last deal. Did anyone make one there?"),
        Unknown.WHICH_WERE_IN_THE_LAST_DEAL: _(
            "Surs no longer count in the last deal. Were any of these made there?"
        ),
        Unknown.JACK_SURS: _("Jack surs now count. Did anyone make one?"),
        Unknown.SURS_AT_THE_LIMIT: _(
            "Someone had too many points for a sur, but now their surs count. Did they make any?"
        ),
        Unknown.CANCELLED_SURS: _(
            "You entered only the surs that were left, so we cannot count them again. How many "
            "does each player have now?"
        ),
        Unknown.ORDER_OF_SURS: _(
            "We do not know the order of the surs. Whose were left at the end?"
        ),
        Unknown.SURS_THAT_FIT: _("These rules do not allow so many surs. How many were there?"),
    }[unknown]
