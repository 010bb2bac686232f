"""Who plays, and by which rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from game.rules.codes import SCORE, TARGETS
from game.rules.ruleset import HOME, Rules
from game.serving.forms import (
    MOST_PLAYERS,
    NewIdField,
    OptionalChoiceField,
    PlayerNameField,
    choice_errors,
    refuse_namesakes,
)
from game.wording.names import player_name
from game.wording.numbers import digits
from game.wording.reading.text import read_number
from game.wording.rulesets import switch_sentences

SEATINGS = {
    "2": _("Two players"),
    "3": _("Three players"),
    "4": _("Four players"),
    "partners": _("Partners"),
}
_SETTINGS: dict[str, tuple[Any, Any]] = {
    "last_deal_sur": (True, False),
    "jack_sur": (True, False),
    "surs_cancel": (True, False),
    "sur_limit": (HOME.sur_limit, None),
    "clean_opening": (True, False),
}


def seating_of(rules: Rules) -> str:
    return "partners" if rules.partners else str(rules.players)


def seated(rules: Rules, seating: str) -> Rules:
    """The same rules for one of `SEATINGS`; anything else changes nothing."""
    if seating == "partners":
        return replace(rules, players=MOST_PLAYERS, partners=True)
    if (players := read_number(seating)) in (2, 3, 4):
        return replace(rules, players=players, partners=False)
    return rules


def _sentence(switch: str, setting: Any) -> str:
    return switch_sentences(replace(HOME, **{switch: setting}))[switch]


class RulesForm(forms.Form):
    players = forms.ChoiceField(
        choices=SEATINGS,
        widget=forms.RadioSelect,
        error_messages=choice_errors(_("Choose how many play.")),
    )
    #: The same as `players=partners` when four play.
    partners = forms.BooleanField(required=False)
    last_deal_sur = forms.BooleanField(required=False)
    jack_sur = forms.BooleanField(required=False)
    surs_cancel = forms.BooleanField(required=False)
    #: A ticked box sends the limit that its sentence names, or "on" for the usual one.
    sur_limit = forms.BooleanField(required=False)
    clean_opening = forms.BooleanField(required=False)
    target = OptionalChoiceField(coerce=int, empty_value=None)

    def __init__(self, data: Mapping[str, Any] | None, rules: Rules) -> None:
        shown = {"players": seating_of(rules), "target": rules.target or ""}
        super().__init__(data, initial=rules.switches() | shown)
        # A link may name any limit and target, and the form must neither hide nor change them.
        self.limit = self._sent_score("sur_limit") or rules.sur_limit or HOME.sur_limit
        self.scores = sorted({*TARGETS, self._sent_score("target") or rules.target or TARGETS[0]})
        self.initial["sur_limit"] = rules.sur_limit is not None
        self.fields["sur_limit"].widget.attrs["value"] = self.limit
        cast(forms.ChoiceField, self.fields["target"]).choices = [
            ("", _("One round")),
            *((score, digits(score)) for score in self.scores),
        ]

    def _sent_score(self, name: str) -> int | None:
        sent = str(self.data.get(name, ""))
        return int(sent) if re.fullmatch(SCORE, sent) else None

    def switches(self) -> list[tuple[forms.BoundField, str, str]]:
        """Each box, with the rule when it is ticked and when it is not."""
        settings = _SETTINGS | {"sur_limit": (self.limit, None)}
        return [
            (self[name], _sentence(name, on), _sentence(name, off))
            for name, (on, off) in settings.items()
        ]

    def chosen_rules(self) -> Rules:
        switches = dict(self.cleaned_data)
        seating, has_partners = switches.pop("players"), switches.pop("partners")
        switches["sur_limit"] = self.limit if switches["sur_limit"] else None
        return seated(Rules(**switches), "partners" if has_partners and seating == "4" else seating)


class PlayersForm(forms.Form):
    """It holds four names whatever the seating, so that changing that loses none."""

    sheet = NewIdField()

    def __init__(
        self, data: Mapping[str, Any] | None, rules: Rules, names: Sequence[str] = ()
    ) -> None:
        super().__init__(data, initial={f"player-{s}": name for s, name in enumerate(names)})
        self.rules = rules
        for seat in range(MOST_PLAYERS):
            self.fields[f"player-{seat}"] = PlayerNameField(player_name(seat))

    def clean(self) -> None:
        if not self.errors:
            refuse_namesakes(self._given())

    def seatings(self) -> list[tuple[str, Any, bool]]:
        return [(value, name, value == seating_of(self.rules)) for value, name in SEATINGS.items()]

    def names(self) -> list[str]:
        return [name or player_name(seat) for seat, name in enumerate(self._given())]

    def _given(self) -> list[str | None]:
        return [self.cleaned_data[f"player-{seat}"] for seat in range(self.rules.players)]
