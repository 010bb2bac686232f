"""Ranking a counted round, asking for more only when a tie needs it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.referee.count_form import CountField
from game.referee.counting import Count, TypedCount
from game.rules.cards import DECK
from game.rules.ranking import Criterion, Finish, rank_sides, ties
from game.serving.forms import OptionalChoiceField
from game.wording.numbers import digits
from game.wording.results import why_ahead
from game.wording.sentences import say

HOW_A_TIE_IS_BROKEN = gettext_lazy(
    "The winner is whoever took more cards, or else had more sur points, or else captured last."
)


def tie_break_form(
    data: Mapping[str, Any], count: Count | TypedCount, leader: int
) -> "TieBreakForm | WhoWonForm":
    return (
        TieBreakForm(data, count, leader) if isinstance(count, Count) else WhoWonForm(data, count)
    )


class WhoWonForm(forms.Form):
    """Typed totals say nothing of the piles, so the players break a tie for the lead themselves."""

    notes, asks_only_who_won = (), True

    def __init__(self, data: Mapping[str, Any], count: TypedCount) -> None:
        super().__init__(data)
        best = max(count.totals)
        self.leaders = [side for side, total in enumerate(count.totals) if total == best]
        if len(self.leaders) > 1:
            self.fields["winner"] = _side_field(
                HOW_A_TIE_IS_BROKEN, [(side, count.names[side]) for side in self.leaders]
            )

    @property
    def winner(self) -> int | None:
        return self.answers.get("winner") if self.fields else self.leaders[0]

    @property
    def is_settled(self) -> bool:
        return self.winner is not None

    @property
    def answers(self) -> dict[str, int]:
        given = self.cleaned_data if self.is_valid() else {}
        return {name: answer for name, answer in given.items() if answer is not None}


def _side_field(label: Any, sides: list[tuple[int, str]]) -> forms.Field:
    return OptionalChoiceField(label=label, choices=sides, coerce=int, empty_value=None)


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
            self.fields["last"] = _side_field(_("Who captured last?"), list(enumerate(count.names)))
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
