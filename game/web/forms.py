from typing import Any
from uuid import UUID, uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from game.rules.ruleset import Rules, RulesError


def choice_errors(message: Any) -> dict[str, Any]:
    return dict.fromkeys(("required", "invalid_choice"), message)


class SeatingForm(forms.Form):
    players = forms.TypedChoiceField(
        choices={2: _("Two players"), 3: _("Three players"), 4: _("Four players")},
        coerce=int,
        initial=2,
        widget=forms.RadioSelect,
        error_messages=choice_errors(_("Choose how many play.")),
    )
    partners = forms.BooleanField(label=_("Partners: opposite seats are a team"), required=False)

    def clean_partners(self) -> bool:
        try:
            Rules(**{"players": 4} | self.seating())
        except RulesError as error:
            raise forms.ValidationError(
                _("Partners need four players: two teams of two.")
            ) from error
        return bool(self.cleaned_data["partners"])

    def seating(self) -> dict[str, Any]:
        return {n: value for n, value in self.cleaned_data.items() if n in ("players", "partners")}


class NewIdField(forms.Field):
    """The id that a form's new row will have, so that a double tap makes one row."""

    def __init__(self) -> None:
        super().__init__(initial=uuid4, required=False, widget=forms.HiddenInput)

    def to_python(self, value: Any) -> UUID:
        try:
            return UUID(value or "")
        except ValueError:
            return uuid4()
