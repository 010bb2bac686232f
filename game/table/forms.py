from dataclasses import replace
from typing import Any

import webencodings
from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from game.rules.codes import code_of, has_partners, unseated
from game.rules.record_text import RecordError, read_record
from game.rules.refusals import IllegalMove
from game.rules.ruleset import HOME, ONLINE, Rules
from game.serving.chosen_rules import keep_answer
from game.serving.forms import NewIdField, OptionalChoiceField, SeatingForm, choice_errors
from game.table.characters import PEOPLES_FACES
from game.table.dealing import Setup
from game.wording.records import why_unreadable
from game.wording.rulesets import rules_name

LEVEL_NAMES = {
    "beginner": _("Beginner"),
    "casual": _("Casual"),
    "strong": _("Strong"),
    "expert": _("Expert"),
}
RECORD_BYTES = 20_000


class FaceField(forms.TypedChoiceField):
    """None where no face is chosen."""

    def __init__(self) -> None:
        super().__init__(
            choices=PEOPLES_FACES,
            empty_value=None,
            required=False,
            widget=forms.RadioSelect,
            error_messages=choice_errors(_("Choose one of the faces.")),
        )


class HelpForm(forms.Form):
    tutor = forms.BooleanField(label=_("Tutor: warn me before a bad move"), required=False)
    memory = forms.BooleanField(label=_("Card memory: show the unseen cards"), required=False)


def seating_fields(rules: Rules) -> dict[str, Any]:
    """The entries of a `NewMatchForm` that seat people as these rules do."""
    is_usual = rules.partners == has_partners(rules, rules.players)
    partners = "" if is_usual else "on" if rules.partners else "off"
    return {"players": rules.players, "partners": partners}


def _seated(rules: Rules, players: int, partners: bool | None) -> Rules:
    if partners is None:
        partners = has_partners(rules, players)
    return replace(rules, players=players, partners=partners)


class NewMatchForm(SeatingForm):
    rules = forms.ChoiceField(
        required=False,
        widget=forms.RadioSelect,
        error_messages=choice_errors(_("Choose the rules.")),
    )
    partners = OptionalChoiceField(
        coerce=lambda choice: choice == "on",
        empty_value=None,
        choices={"": _("As the rules have it"), "on": _("With partners"), "off": _("Each alone")},
    )
    game = NewIdField()

    def __init__(
        self, *args: Any, own_rules: Rules, also_offered: Rules = HOME, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.own_rules = unseated(own_rules)
        self.initial["rules"] = code_of(self.own_rules)
        self.offered = {
            code_of(each): each for each in (ONLINE, HOME, unseated(also_offered), self.own_rules)
        }
        field: Any = self.fields["rules"]
        field.choices = {code: rules_name(each) for code, each in self.offered.items()}

    def remember_rules(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Rules that are chosen for one game become the reader's own, everywhere."""
        if (ticked := self._ticked_rules()) != self.own_rules:
            keep_answer(request, response, ticked)
        return response

    def _ticked_rules(self) -> Rules:
        return self.offered.get(self.cleaned_data["rules"], self.own_rules)

    def chosen_rules(self) -> Rules:
        players, partners = self.cleaned_data["players"], self.cleaned_data["partners"]
        return _seated(self._ticked_rules(), players, partners)


class StartForm(NewMatchForm, HelpForm):
    level = forms.ChoiceField(
        choices=LEVEL_NAMES,
        initial="beginner",
        widget=forms.RadioSelect,
        error_messages=choice_errors(_("Choose a level.")),
    )
    face = FaceField()

    def __init__(self, data: QueryDict | None, *, own_rules: Rules, usual: Setup) -> None:
        """A form that chooses nothing asks for the `usual` game, under the reader's own rules."""
        initial = self._fields_of(usual)
        is_bare = data is not None and data.keys().isdisjoint({"rules", *initial})
        chosen = {"game": data.get("game"), **initial} if data is not None and is_bare else data
        super().__init__(chosen, initial=initial, own_rules=own_rules)

    @staticmethod
    def _fields_of(setup: Setup) -> dict[str, Any]:
        return {
            **seating_fields(setup.rules),
            "level": setup.level,
            "tutor": setup.tutor,
            "memory": setup.memory,
            "face": setup.face,
        }

    def usual_rules(self) -> Rules:
        """Those that the form gives if it is left as it is."""
        partners = self.fields["partners"].clean(self.initial["partners"])
        return _seated(self.own_rules, self.initial["players"], partners)

    def setup(self) -> Setup:
        chosen = {name: self.cleaned_data[name] for name in ("level", "tutor", "memory", "face")}
        return Setup(self.chosen_rules(), **chosen)


class RecordForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the record"),
        required=False,
        widget=forms.Textarea({"dir": "ltr", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        error_messages={"empty": _("That file is empty.")},
    )

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        text = self.cleaned_data["text"]
        if upload := self.cleaned_data["file"]:
            text, _encoding = webencodings.decode(upload.read(RECORD_BYTES + 1), "utf-8")
        if max(len(text), upload.size if upload else 0) > RECORD_BYTES:
            raise forms.ValidationError(_("That is far too long for the record of one round."))
        if not text:
            raise forms.ValidationError(_("Paste a record or choose its file."))
        try:
            state, seat = read_record(text)
        except (RecordError, IllegalMove) as error:
            raise forms.ValidationError(why_unreadable(error)) from error
        return {"state": state, "seat": seat}
