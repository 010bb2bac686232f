from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from game.referee.forms import seated
from game.referee.tie_break import HOW_A_TIE_IS_BROKEN
from game.referee.totals_form import TotalsForm
from game.rules.codes import code_of, unseated
from game.rules.ruleset import HOME, ONLINE, Rules
from game.serving.chosen_rules import with_length
from game.serving.forms import MOST_PLAYERS, NewIdField, choice_errors
from game.wording.numbers import digits
from game.wording.rulesets import rules_name
from game.wording.sentences import paragraph, say
from tutorial.circles.forms import MemberNameField, NamesForm
from tutorial.evenings.hosting import Setup
from tutorial.evenings.log import FEWEST_GUESTS, MOST_GUESTS, Scored
from tutorial.evenings.tournament import Game

USUAL_STAGES = (3, 5, 7)


def _choice(choices: Any = ()) -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=choices,
        required=False,
        widget=forms.RadioSelect,
        error_messages=choice_errors(_("Choose one of the answers.")),
    )


class GuestsForm(NamesForm):
    most = MOST_GUESTS
    too_long = _("That list is too long. A tournament holds at most {most} people.")


class LateGuestsForm(GuestsForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        names = self.fields["names"]
        names.label, names.help_text, names.widget.attrs["rows"] = _("Who has just come?"), "", 2


class NewEveningForm(GuestsForm):
    """With only names, it gives singles, everyone against everyone, one round a game."""

    teams = _choice({"": _("Singles"), "partners": _("Partners"), "lot": _("Partners by lot")})
    system = _choice({"": _("Everyone against everyone"), "knockout": _("Knockout")})
    stages = _choice()
    length = _choice()
    rules = _choice()
    evening = NewIdField()

    def __init__(self, data: Any, own_rules: Rules, names: Sequence[str] = ()) -> None:
        self.own_rules = own = unseated(own_rules)
        unchosen = dict.fromkeys(("teams", "system", "stages", "length"), "")
        super().__init__(
            data, initial=unchosen | {"names": "\n".join(names), "rules": code_of(own)}
        )
        self.offered = {code_of(each): each for each in (ONLINE, HOME, own)}
        target = with_length(own, "match").target
        fields: Any = self.fields
        fields["names"].label = gettext("Who is playing?")
        fields["stages"].choices = {"": pgettext("stages", "All")} | {
            n: digits(n) for n in USUAL_STAGES
        }
        fields["length"].choices = {
            "": _("One round"),
            "match": gettext("Match to %(target)s") % {"target": digits(target)},
        }
        fields["rules"].choices = {code: rules_name(each) for code, each in self.offered.items()}

    def clean(self) -> None:
        if self.errors:
            return
        count = len(self.cleaned_data["names"])
        if self.cleaned_data["teams"] and count < MOST_PLAYERS:
            self.add_error("names", _("Partners need four players: two teams of two."))
        elif count < FEWEST_GUESTS:
            self.add_error("names", _("A tournament needs three people or more."))

    def setup(self) -> Setup:
        chosen = self.cleaned_data
        target = with_length(self.own_rules, chosen["length"] or "round").target
        rules = replace(self.offered.get(chosen["rules"], self.own_rules), target=target)
        return Setup(
            chosen["names"],
            seated(rules, "partners" if chosen["teams"] else "2"),
            is_knockout=bool(chosen["system"]),
            draws_partners=chosen["teams"] == "lot",
            stages=int(chosen["stages"]) if chosen["stages"] and not chosen["system"] else None,
        )


class GuestForm(forms.Form):
    name = MemberNameField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].label = _("Name")


class ResultForm(TotalsForm):
    """The host gives a game's totals, or its winner, or both."""

    winner = forms.TypedChoiceField(
        choices={0: 0, 1: 1}, coerce=int, required=False, empty_value=None
    )
    #: The totals that were doubted, and are right all the same.
    sure = forms.CharField(required=False)

    def __init__(
        self, data: Mapping[str, Any] | None, rules: Rules, names: Sequence[str], game: Game
    ) -> None:
        is_final = game.score is not None and game.is_decided
        super().__init__(data, rules, names, game.score.totals if game.score and is_final else ())
        self.game = game

    @property
    def consent(self) -> str:
        return " ".join(map(str, self.entries))

    @property
    def is_doubted(self) -> bool:
        return bool(self.doubts()) and self.data.get("sure") != self.consent

    def clean(self) -> None:
        winner = self.cleaned_data.get("winner")
        typed = [self.cleaned_data.get(each.name) for each in self.total_fields()]
        if self.errors or (winner is not None and typed == [None, None]):
            return
        super().clean()
        if self.entries and winner is None and len(set(self.entries)) == 1:
            self.add_error(
                None, paragraph(gettext("The totals are equal."), str(HOW_A_TIE_IS_BROKEN))
            )
        elif self.entries and winner is not None and self.entries[winner] < max(self.entries):
            refusal = gettext("{name} has fewer points. Change them, or clear both.")
            self.add_error(None, say(refusal, name=self.names[winner]))

    def score(self) -> Scored:
        winner = self.cleaned_data["winner"]
        if winner is None:
            winner = self.entries.index(max(self.entries))
        return Scored(self.game.key, self.entries, winner)
