from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from game.referee.counting import TypedCount
from game.referee.forms import seated
from game.referee.tie_break import HOW_A_TIE_IS_BROKEN
from game.referee.totals_form import TotalsForm
from game.rules.codes import code_of, unseated
from game.rules.ruleset import HOME, ONLINE
from game.rules.scoring import BASE_POINTS
from game.rules.surs import SUR
from game.rules.tallies import UNLIKELY_SURS, surs_in
from game.serving.chosen_rules import with_length
from game.serving.forms import MOST_PLAYERS, NewIdField, OptionalChoiceField
from game.wording.numbers import digits
from game.wording.rulesets import rules_name
from game.wording.sentences import paragraph, say
from tutorial.circles.forms import MemberNameField, NamesForm
from tutorial.evenings.board import Table
from tutorial.evenings.hosting import Setup
from tutorial.evenings.log import FEWEST_GUESTS, MOST_GUESTS, Scored
from tutorial.evenings.models import Evening
from tutorial.evenings.tournament import Tournament

USUAL_STAGES = (3, 5, 7)
ANOTHER_ROUND = _("They play another round, unless they have settled it some other way.")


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

    teams = OptionalChoiceField(
        choices={"": _("Singles"), "partners": _("Partners"), "lot": _("Partners by lot")}
    )
    system = OptionalChoiceField(
        choices={"": _("Everyone against everyone"), "knockout": _("Knockout")}
    )
    stages = OptionalChoiceField()
    length = OptionalChoiceField()
    rules = OptionalChoiceField()
    evening = NewIdField()

    def __init__(self, data: Any, usual: Setup, *, is_again: bool) -> None:
        """Unless it `is_again`, it takes only the names and the switches from `usual`."""
        self.own_rules = own = unseated(usual.rules)
        initial = {
            "names": "\n".join(usual.names),
            "teams": "partners" if is_again and usual.rules.partners else "",
            "system": "knockout" if usual.is_knockout else "",
            "stages": usual.stages if usual.stages in USUAL_STAGES else "",
            "length": "match" if is_again and usual.rules.target else "",
        }
        # The length is chosen apart, so a preset of another length is still that preset.
        alike = (each for each in (ONLINE, HOME) if replace(each, target=own.target) == own)
        own = next(alike, own)
        super().__init__(data, initial=initial | {"rules": code_of(own)})
        self.offered = {code_of(each): each for each in (ONLINE, HOME, own)}
        target = with_length(self.own_rules, "match").target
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
            self.add_error(
                "names",
                _("A tournament needs three people or more. Put commas between the names."),
            )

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


class LeavingForm(forms.Form):
    has_left = forms.BooleanField(required=False)
    substitute = MemberNameField(required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["substitute"].label = _("Who takes their place?")


class ResultForm(TotalsForm):
    """The host gives a game's totals, or its winner, or for a tie both."""

    winner = forms.TypedChoiceField(
        choices={0: 0, 1: 1}, coerce=int, required=False, empty_value=None
    )

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        evening: Evening,
        tournament: Tournament,
        table: Table,
    ) -> None:
        self.tournament, self.game = tournament, table.game
        self.saved = self.game.score if self.game.is_decided else None
        names = [side.name for side in table.sides]
        super().__init__(data, evening.rules, names, self.saved.totals if self.saved else ())
        self.is_tied = False

    @property
    def seen(self) -> str:
        """Lets a form name the result that its page showed."""
        return f"{self.saved.winner}:{list(self.saved.totals)}" if self.saved else ""

    @property
    def consent(self) -> str:
        """A yes holds for this result in place of that one, and for no other."""
        return f"{self.score().winner}:{self.entries} for {self.seen}"

    @property
    def is_doubted(self) -> bool:
        return self.is_valid() and bool(self.doubts()) and self.data.get("sure") != self.consent

    def clean(self) -> None:
        winner = self.cleaned_data.get("winner")
        typed = [self.cleaned_data.get(each.name) for each in self.total_fields()]
        if self.errors or (winner is not None and typed == [None, None]):
            return
        super().clean()
        if self.entries and winner is None and len(set(self.entries)) == 1:
            self.is_tied = True
            how = ANOTHER_ROUND if self.rules.target else HOW_A_TIE_IS_BROKEN
            self.add_error(None, paragraph(gettext("It is a tie."), str(how)))
        elif self.entries and winner is not None and self.entries[winner] < max(self.entries):
            refusal = gettext("{name} has fewer points. Change them, or clear both.")
            self.add_error(None, say(refusal, name=self.names[winner]))

    def score(self) -> Scored:
        winner = self.cleaned_data["winner"]
        if winner is None:
            winner = self.entries.index(max(self.entries))
        keeps_totals = self.saved and not self.entries and winner == self.saved.winner
        return Scored(
            self.game.key,
            self.saved.totals if self.saved and keeps_totals else self.entries,
            winner,
        )

    def doubts(self) -> list[str]:
        return [*self._about_the_totals(), *self._about_what_it_replaces()]

    def _about_the_totals(self) -> list[str]:
        target = self.rules.target
        if not (target and self.entries):
            return super().doubts()
        if not target <= max(self.entries) < target + BASE_POINTS + UNLIKELY_SURS * SUR:
            sentence = gettext("The game is to {target}. Did it really end on {points}?")
            return [say(sentence, target=target, points=max(self.entries))]
        return super().doubts() if surs_in(self.entries) is None else []

    def _about_what_it_replaces(self) -> Iterator[str]:
        new, saved = self.score(), self.saved
        if saved is None or saved.winner is None or new.outcome == saved.outcome:
            return
        former = self.names[saved.winner]
        if self.data.get("seen", self.seen) != self.seen:
            yield say(gettext("A result has just come in for this game: {name} won."), name=former)
        if saved.totals and not new.totals:
            sentence = gettext("That clears the points, which were {scores}.")
            yield say(sentence, scores=TypedCount(self.names, list(saved.totals)).in_words)
        team, games = self.game.teams[saved.winner], self.tournament.games
        later = games[games.index(self.game) + 1 :] if self.game in games else []
        has_played_on = any(team in each.teams and each.score for each in later)
        if self.tournament.is_knockout and new.winner != saved.winner and has_played_on:
            yield say(
                gettext("That calls off the games that {name} has played since."), name=former
            )
