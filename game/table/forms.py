from uuid import UUID, uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from game.rules.ruleset import Rules

LEVEL_NAMES = {"beginner": _("Beginner"), "casual": _("Casual")}
PLAYER_COUNTS = {2: _("Two players"), 4: _("Four players")}


class StartForm(forms.Form):
    players = forms.TypedChoiceField(
        choices=PLAYER_COUNTS,
        coerce=int,
        widget=forms.RadioSelect,
        initial=2,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose how many play.")),
    )
    level = forms.ChoiceField(
        choices=LEVEL_NAMES,
        initial="beginner",
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose a level.")),
    )
    game = forms.CharField(initial=uuid4, required=False, widget=forms.HiddenInput)

    def clean_game(self) -> UUID:
        try:
            return UUID(self.cleaned_data["game"])
        except ValueError:
            return uuid4()

    def rules(self) -> Rules:
        return Rules(players=self.cleaned_data["players"])
