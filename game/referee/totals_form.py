"""The form that takes totals from people who have counted for themselves."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.referee.counting import TypedCount
from game.rules.match import first_past
from game.rules.ruleset import Rules
from game.rules.scoring import BASE_POINTS
from game.rules.surs import SUR
from game.rules.tallies import UNLIKELY_SURS, surs_in
from game.wording.numbers import digits
from game.wording.reading.text import read_number
from game.wording.sentences import say

MOST_POINTS = 999


class TotalField(forms.CharField):
    def __init__(self, name: str) -> None:
        attributes = {"inputmode": "numeric", "autocomplete": "off"}
        super().__init__(label=name, required=False, widget=forms.TextInput(attributes))

    def clean(self, value: Any) -> int | None:
        if not (typed := super().clean(value)):
            return None
        if (total := read_number(typed)) is None:
            refusal = _("Type a whole number, up to {most}.")
            raise forms.ValidationError(say(refusal, most=MOST_POINTS))
        return total


class TotalsForm(forms.Form):
    """`total-0` is a side's points. `instead` has them all, and is sent by taking a suggestion."""

    is_typed = True

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rules: Rules,
        names: Sequence[str],
        stored: Sequence[int] = (),
        scores_before: Sequence[int] = (),
    ) -> None:
        if data and "instead" in data:
            data = {f"total-{side}": each for side, each in enumerate(data["instead"].split())}
        initial = {f"total-{side}": digits(total) for side, total in enumerate(stored)}
        super().__init__(data, initial=initial)
        self.rules, self.names, self.scores_before = rules, names, scores_before
        self.entries: list[int] = []
        for side, name in enumerate(names):
            self.fields[f"total-{side}"] = TotalField(name)

    def total_fields(self) -> list[forms.BoundField]:
        return [self[f"total-{side}"] for side in range(len(self.names))]

    def clean(self) -> None:
        for field in self.total_fields():
            if not field.errors and self.cleaned_data[field.name] is None:
                self.add_error(field.name, _("Type their points, even if that is zero."))
        if not self.errors:
            self.entries = [self.cleaned_data[field.name] for field in self.total_fields()]

    def doubts(self) -> list[str]:
        """What is worth a second look before the totals are believed."""
        if not self.entries:
            return []
        if (surs := surs_in(self.entries)) is None:
            sentence = _(
                "These add up to {sum}. A round has {base} points, and {sur} for each sur."
            )
            return [say(sentence, sum=sum(self.entries), base=BASE_POINTS, sur=SUR)]
        if self.suggestion:
            return [_("These look like the totals so far, and not this round’s points.")]
        if surs >= UNLIKELY_SURS and not self._is_a_whole_match():
            return [say(_("Were there really {surs} surs in one round?"), surs=surs)]
        return []

    @property
    def suggestion(self) -> TypedCount | None:
        """This round's points, if the totals so far may have been typed."""
        if not (self.entries and any(self.scores_before)):
            return None
        since = [now - was for now, was in zip(self.entries, self.scores_before, strict=True)]
        is_a_round = min(since) >= 0 and surs_in(since) is not None
        return TypedCount(self.names, since) if is_a_round else None

    def _is_a_whole_match(self) -> bool:
        if not self.rules.target or any(self.scores_before):
            return False
        return first_past(self.entries, self.rules.target) is not None
