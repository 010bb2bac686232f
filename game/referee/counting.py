"""A round's counts: the form that takes them, and the result laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.language.numbers import points
from game.language.reading import read_number
from game.language.results import why_clubs
from game.language.sentences import say
from game.rules.ruleset import Rules
from game.rules.scoring import Item, Line
from game.rules.tallies import (
    COUNTS,
    IN_THE_DECK,
    Cause,
    Counted,
    Impossible,
    Tally,
    impossibilities,
    remainder,
)


def count_name(count: str) -> str:
    return {
        "clubs": _("Clubs held"),
        "aces": _("Aces"),
        "jacks": _("Jacks"),
        "ten_of_diamonds": _("10 of diamonds"),
        "two_of_clubs": _("2 of clubs"),
        "surs": _("Surs"),
        "jack_surs": _("Jack surs"),
    }[count]


class CountField(forms.Field):
    """A whole number in any digits. Left empty, it is `empty`."""

    def __init__(self, label: str, empty: int | None = 0, **attrs: Any) -> None:
        attrs |= {"inputmode": "numeric", "autocomplete": "off", "maxlength": 12}
        super().__init__(label=label, required=False, widget=forms.TextInput(attrs))
        self.empty = empty

    def to_python(self, value: Any) -> int | None:
        if not (value or "").strip():
            return self.empty
        if (number := read_number(value)) is None:
            raise forms.ValidationError(say(_("{name}: type a whole number."), name=self.label))
        return number

    def prepare_value(self, value: Any) -> Any:
        return say("{count}", count=value) if isinstance(value, int) else value


class CountForm(forms.Form):
    """Every side's counts, but for the last side's share of the deck, which is what remains."""

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rules: Rules,
        names: Sequence[str],
        stored: Sequence[Tally] = (),
    ) -> None:
        super().__init__(data)
        self.rules, self.names = rules, names
        self.counts = [count for count in COUNTS if rules.jack_sur or count != "jack_surs"]
        self.tallies: list[Tally] = []
        for side in range(rules.sides):
            for count in self.counts:
                if side < rules.sides - 1 or count not in IN_THE_DECK:
                    attrs = {"data-count": count, "data-most": IN_THE_DECK.get(count, 24)}
                    self.fields[f"{count}-{side}"] = CountField(count_name(count), 0, **attrs)
                    self.initial[f"{count}-{side}"] = getattr(stored[side], count) if stored else 0
        self.shown_remainder = remainder(stored[:-1])

    def clean(self) -> None:
        if self.errors:
            return
        typed = [
            {count: self.cleaned_data.get(f"{count}-{side}", 0) for count in COUNTS}
            for side in range(self.rules.sides)
        ]
        others = [Tally(**counts) for counts in typed[:-1]]
        self.shown_remainder = remainder(others)
        self.tallies = [*others, Tally(**typed[-1] | self.shown_remainder)]
        for impossible in impossibilities(self.tallies, self.rules):
            self.add_error(None, self._why(impossible))

    def sides(self) -> list[tuple[str, list[dict[str, Any]]]]:
        """Each side's name and rows: a field, or the share that fills itself in."""
        return [
            (name, [self._row(count, side) for count in self.counts])
            for side, name in enumerate(self.names)
        ]

    def _row(self, count: str, side: int) -> dict[str, Any]:
        if (name := f"{count}-{side}") in self.fields:
            return {"field": self[name]}
        left = max(0, self.shown_remainder[count])
        return {"label": count_name(count), "count": count, "left": left, "of": IN_THE_DECK[count]}

    def _why(self, impossible: Impossible) -> str:
        cause, side, count = impossible
        if cause is Cause.MORE_THAN_THE_DECK:
            return say(
                _("{count}: you entered {entered}, but the deck has only {most}."),
                count=count_name(count),
                entered=IN_THE_DECK[count] - self.shown_remainder[count],
                most=IN_THE_DECK[count],
            )
        sentence = {
            Cause.TOO_FEW_CLUBS: _(
                "{name} has too few clubs: the two, ace and jack of clubs are clubs as well."
            ),
            Cause.TOO_MANY_CLUBS: _(
                "{name} cannot have so many clubs without the two, ace or jack of clubs."
            ),
            Cause.JACK_SUR_WITHOUT_JACKS: _("{name} needs two jacks for each jack sur."),
            Cause.TOO_MANY_SURS: _("A round has room for 24 surs at most."),
            Cause.SURS_NOT_CANCELLED: _(
                "Surs cancel as they are made, so only one player can have any left. Enter those."
            ),
        }[cause]
        return say(sentence, name=self.names[side])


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
    def lines(self) -> list[tuple[Item, tuple[Line, ...]]]:
        by_side = (each.score.lines for each in self.counted)
        return [(lines[0].item, lines) for lines in zip(*by_side, strict=True)]

    @property
    def notes(self) -> list[str]:
        notes: list[str] = [why_clubs([tally.clubs for tally in self.tallies], self.names)]
        for name, each in zip(self.names, self.counted, strict=True):
            if each.past_limit:
                sentence = _("{name} began the round at the sur limit, so their surs do not count.")
                notes.append(say(sentence, name=name))
            if each.cancelled:
                sentence = _("Of {name}'s surs, {points} were cancelled.")
                notes.append(say(sentence, name=name, points=points(each.cancelled)))
        return notes
