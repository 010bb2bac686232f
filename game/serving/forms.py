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
    partners: forms.Field = forms.BooleanField(
        label=_("Partners: opposite seats are a team"), required=False
    )

    def clean_partners(self) -> bool | None:
        partners: bool | None = self.cleaned_data["partners"]
        try:
            Rules(players=self.cleaned_data.get("players", 4), partners=bool(partners))
        except RulesError as error:
            refusal = _("Partners need four players: two teams of two.")
            raise forms.ValidationError(refusal) from error
        return partners


class NewIdField(forms.Field):
    """The id that a form's new row will have, so that a double tap makes one row."""

    def __init__(self) -> None:
        super().__init__(
            initial=uuid4, required=False, widget=forms.HiddenInput({"data-new-id": True})
        )

    def to_python(self, value: Any) -> UUID:
        try:
            return UUID(value or "")
        except ValueError:
            return uuid4()
