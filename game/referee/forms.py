from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.language.names import player_name
from game.language.numbers import digits
from game.language.reading import squeeze, tidy
from game.rules.codes import TARGETS
from game.rules.ruleset import HOME, Rules
from game.web.forms import NewIdField, SeatingForm, choice_errors

NAME_LENGTH = 20


def _switch(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class RulesForm(SeatingForm):
    last_deal_sur = _switch(_("Surs count in the last deal too."))
    jack_sur = _switch(_("A jack that takes a lone jack scores 10."))
    surs_cancel = _switch(_("A sur first cancels one of the other side's."))
    sur_limit = _switch(_("No surs for a side on 50 or more."))
    clean_opening = _switch(_("A jack on the opening table is replaced."))
    target = forms.TypedChoiceField(
        choices=lambda: [("", _("One round")), *((target, digits(target)) for target in TARGETS)],
        coerce=int,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
        error_messages=choice_errors(_("Choose one of the answers.")),
    )

    def switches(self) -> list[forms.BoundField]:
        return [
            field for field in self if field.widget_type == "checkbox" and field.name != "partners"
        ]

    def chosen_rules(self) -> Rules:
        limit = HOME.sur_limit if self.cleaned_data["sur_limit"] else None
        return Rules(**self.cleaned_data | {"sur_limit": limit})


class PlayersForm(forms.Form):
    sheet = NewIdField()

    def __init__(self, *args: Any, players: int) -> None:
        super().__init__(*args)
        self.seats = range(players)
        for seat in self.seats:
            self.fields[f"player-{seat}"] = forms.CharField(
                label=player_name(seat),
                required=False,
                max_length=NAME_LENGTH,
                widget=forms.TextInput({"autocomplete": "off"}),
                error_messages={"max_length": _("A name can have at most 20 letters.")},
            )

    def clean(self) -> None:
        if not self.errors and len(set(map(squeeze, self.names()))) < len(self.seats):
            raise forms.ValidationError(_("Two players have the same name. Tell them apart."))

    def names(self) -> list[str]:
        return [tidy(self.cleaned_data[f"player-{s}"]) or player_name(s) for s in self.seats]
