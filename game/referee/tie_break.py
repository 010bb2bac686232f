"""Ranking a counted round, asking for more only when a tie needs it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.referee.count_form import CountField
from game.referee.counting import Count
from game.rules.cards import DECK
from game.rules.ranking import Criterion, Finish, rank_sides, ties
from game.serving.forms import choice_errors
from game.wording.numbers import digits
from game.wording.results import why_ahead
from game.wording.sentences import say


class TieBreakForm(forms.Form):
    """It has no field at all when no two totals are equal."""

    def __init__(self, data: Mapping[str, Any], count: Count, leader: int = 0) -> None:
        """`leader` is the side that played first."""
        super().__init__(data)
        self.count = count
        sides = range(len(count.names))
        self.by_seat = [*sides[leader:], *sides[:leader]]
        totals = count.totals
        self.tied = [side for side, total in enumerate(totals) if totals.count(total) > 1]
        # When all are tied, the last side's cards are what the others leave.
        self.asked = self.tied[:-1] if len(self.tied) == len(totals) else self.tied
        for side in self.asked:
            label = say(_("Cards captured by {name}"), name=count.names[side])
            possible = range(count.tallies[side].fewest_cards, len(DECK) + 1)
            choices = [("", _("Choose")), *((number, digits(number)) for number in possible)]
            self.fields[f"cards-{side}"] = CountField(label, forms.Select(choices=choices))
        self.standings: list[Finish] = []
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
        scores = [each.score for each in self.count.counted]
        self.standings = [
            Finish(scores[side].total, known.get(side, left), scores[side].sur_points)
            for side in self.by_seat
        ]

    @property
    def is_settled(self) -> bool:
        return bool(self.standings) and self.is_valid() and None not in self.cleaned_data.values()

    @property
    def answers(self) -> dict[str, int]:
        return {name: answer for name, answer in self.cleaned_data.items() if answer is not None}

    @property
    def winner(self) -> int | None:
        totals = self.count.totals
        if totals.count(max(totals)) == 1:
            return totals.index(max(totals))
        return self._order[0] if self.is_settled else None

    @property
    def ranked(self) -> list[tuple[str, int]]:
        return [(self.count.names[side], self.count.totals[side]) for side in self._order]

    @property
    def notes(self) -> list[str]:
        names = [self.count.names[side] for side in self.by_seat]
        broken = ties(self.standings, self._last_capturers_seat)
        notes: list[str] = [why_ahead(tie, names) for tie in broken]
        if any(tie.broken_by is Criterion.SEAT for tie in broken):
            sentence = _("Seats count from whoever played first, on the dealer's right: {order}.")
            notes.append(say(sentence, order=names))
        return notes

    @property
    def _order(self) -> list[int]:
        seats = rank_sides(self.standings, self._last_capturers_seat)
        return [self.by_seat[seat] for seat in seats]

    @property
    def _last_capturers_seat(self) -> int | None:
        side = self.cleaned_data.get("last")
        return None if side is None else self.by_seat.index(side)
