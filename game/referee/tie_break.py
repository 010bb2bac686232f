"""Ranking a counted round, asking for more only when a tie needs it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.language.results import why_ahead
from game.language.sentences import say
from game.referee.counting import Count, CountField
from game.rules.cards import DECK
from game.rules.ranking import Criterion, Standing, rank_sides, ties
from game.web.forms import choice_errors


class TieBreakForm(forms.Form):
    """It has no field at all when no two totals are equal."""

    def __init__(self, data: Mapping[str, Any], count: Count) -> None:
        super().__init__(data)
        self.count = count
        totals = count.totals
        self.tied = [side for side, total in enumerate(totals) if totals.count(total) > 1]
        # When all are tied, the last side's cards are what the others leave.
        self.asked = self.tied[:-1] if len(self.tied) == len(totals) else self.tied
        for side in self.asked:
            label = say(_("Cards captured by {name}"), name=count.names[side])
            self.fields[f"cards-{side}"] = CountField(label, empty=None)
        self.standings: list[Standing] = []
        self.full_clean()
        if self.standings and any(
            tie.broken_by is Criterion.SEAT for tie in ties(self.standings, None)
        ):
            self.fields["last"] = forms.TypedChoiceField(
                label=_("Who captured last?"),
                choices=list(enumerate(count.names)),
                coerce=int,
                required=False,
                empty_value=None,
                widget=forms.RadioSelect,
                error_messages=choice_errors(_("Choose one of the answers.")),
            )
            self.full_clean()

    def clean(self) -> None:
        cards = {side: self.cleaned_data.get(f"cards-{side}") for side in self.asked}
        known = {side: number for side, number in cards.items() if number is not None}
        if len(known) < len(cards):
            return
        left = len(DECK) - sum(known.values())
        untold = [side for side in range(len(self.count.names)) if side not in known]
        if left < sum(self.count.tallies[side].fewest_cards for side in untold):
            raise forms.ValidationError(_("That leaves too few of the 52 cards for the others."))
        for side, number in known.items():
            if number < self.count.tallies[side].fewest_cards:
                sentence = _("{name} must have more cards than that, from the counts above.")
                raise forms.ValidationError(say(sentence, name=self.count.names[side]))
        self.standings = [
            Standing(each.score.total, known.get(side, left), each.score.sur_points)
            for side, each in enumerate(self.count.counted)
        ]

    @property
    def is_settled(self) -> bool:
        return bool(self.standings) and self.is_valid() and None not in self.cleaned_data.values()

    @property
    def ranked(self) -> list[tuple[str, int]]:
        order = rank_sides(self.standings, self.cleaned_data.get("last"))
        return [(self.count.names[side], self.count.totals[side]) for side in order]

    @property
    def notes(self) -> list[str]:
        broken = ties(self.standings, self.cleaned_data.get("last"))
        return [why_ahead(tie, self.count.names) for tie in broken]
