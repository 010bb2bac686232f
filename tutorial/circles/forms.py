import re
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.friends.forms import NicknameField, TableForm
from game.friends.room import Person
from game.referee.forms import seated
from game.rules.ruleset import Rules
from game.serving import limits
from game.serving.forms import MISTAKABLE_NAME, MOST_PLAYERS, NewIdField, PlayerNameField
from game.table.forms import FaceField, seating_fields
from game.wording.names import isolated, likenesses, player_likenesses
from game.wording.reading.name_lists import LONGEST_LIST, UnclearColumns, is_doubtful, names_in
from game.wording.reading.names import likeness
from game.wording.reading.text import LONGEST_ENTRY, normalise
from game.wording.sentences import say
from tutorial.circles.models import CODE_DIGITS, Circle, Member

#: What a circle calls those who have no name in it.
LABELS = (_("The host"), _("A friend"), _("Someone who left"))


class MemberNameField(NicknameField):
    """A name that can be sat down with at any seat of any table."""

    def __init__(self, *, required: bool = True) -> None:
        super().__init__()
        self.label, self.required = _("Your name"), required

    def validate(self, value: str | None) -> None:
        super().validate(value)
        if not value and self.required:
            raise forms.ValidationError(_("Give a name, so that the others know who it is."))
        numbered = (player_likenesses(seat) for seat in range(MOST_PLAYERS))
        labels = (likenesses(each.__str__) for each in LABELS)
        if value and any(likeness(value) in each for each in (*numbered, *labels)):
            raise forms.ValidationError(MISTAKABLE_NAME)


class PersonForm(forms.Form):
    name = MemberNameField()
    face = FaceField()

    def person(self) -> Person:
        return Person(self.cleaned_data["name"], self.cleaned_data["face"])


class NewCircleForm(forms.Form):
    name = PlayerNameField(_("The circle’s name, such as “Family”"))
    own_name = MemberNameField(required=False)
    face = FaceField()
    circle = NewIdField()

    def person(self) -> Person:
        return Person(self.cleaned_data["own_name"], self.cleaned_data["face"])


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("The circle’s code"),
        required=False,
        widget=forms.TextInput({"inputmode": "numeric", "dir": "ltr", "autocomplete": "off"}),
    )

    def clean_code(self) -> dict[str, str]:
        """What to find the circle by. Its link may be pasted here too."""
        typed = self.cleaned_data["code"][:LONGEST_ENTRY]
        if link := re.search("/circles/join/([A-Za-z0-9]+)", typed):
            return {"secret": link[1]}
        code = re.sub("[^0-9]", "", normalise(typed))
        if not code:
            raise forms.ValidationError(
                say(gettext("Type the circle’s {digits} digits."), digits=CODE_DIGITS)
            )
        if len(code) != CODE_DIGITS:
            refusal = gettext("A code has {digits} digits, and that has {count}.")
            raise forms.ValidationError(say(refusal, digits=CODE_DIGITS, count=len(code)))
        return {"code": code}


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Their names"),
        help_text=_("One a line, or with commas. You can paste a list or a spreadsheet’s column."),
        required=False,
        strip=False,
        widget=forms.Textarea({"dir": "auto", "rows": 5, "spellcheck": "false"}),
    )

    most = limits.MOST_MEMBERS
    too_long = _("That list is too long. A circle holds at most {most} people.")

    def clean_names(self) -> list[str]:
        pasted, field = self.cleaned_data["names"], MemberNameField()
        try:
            names = names_in(pasted[:LONGEST_LIST])
        except UnclearColumns:
            raise forms.ValidationError(
                _("We cannot tell which column has the names. Head it “Name”, or paste it alone.")
            ) from None
        if len(pasted) > LONGEST_LIST or len(names) > self.most:
            raise forms.ValidationError(say(str(self.too_long), most=self.most))
        if not names:
            raise forms.ValidationError(_("We found no name in that."))
        seen: set[str] = set()
        for name in names:
            try:
                field.clean(name)
                if likeness(name) in seen:
                    raise forms.ValidationError(_("It is there twice. Add a word to one of them."))
            except forms.ValidationError as error:
                refusal = say(
                    gettext("“{name}”: {why}"), name=isolated(name[:60]), why=error.messages[0]
                )
                raise forms.ValidationError(refusal) from None
            seen.add(likeness(name))
        if is_doubtful(pasted):
            self.data = {**dict(self.data.items()), "names": "\n".join(names)}
            raise forms.ValidationError(
                _("We may have misread it. See that each line is one person, then go on.")
            )
        return names


class SettingsForm(TableForm):
    name = PlayerNameField(_("The circle’s name"))

    def __init__(self, data: Any, circle: Circle, own_rules: Rules) -> None:
        initial = seating_fields(circle.rules) | {"name": circle.name}
        super().__init__(data, initial=initial, own_rules=circle.rules, also_offered=own_rules)


class TogetherForm(forms.Form):
    """Who plays in one room. Partners sit opposite, so four are asked which two are a team."""

    players = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("One of them is no longer in the circle.")},
    )
    #: The first player's, or 0 for none.
    partner = forms.IntegerField(required=False)
    on_a_sheet = forms.BooleanField(required=False)
    game = NewIdField()

    def __init__(self, data: Any, members: list[Member], reader: Member) -> None:
        everyone = [each.pk for each in members]
        super().__init__(data, initial={"players": everyone if len(members) == 2 else [reader.pk]})
        self.members = {each.pk: each for each in members}
        field: Any = self.fields["players"]
        field.choices = [(each.pk, each.shown_name) for each in members]

    def clean_players(self) -> list[Member]:
        chosen = [each for key, each in self.members.items() if key in self.cleaned_data["players"]]
        if not 2 <= len(chosen) <= MOST_PLAYERS:
            raise forms.ValidationError(_("Choose two, three or four people."))
        return chosen

    def options(self) -> list[tuple[Any, Member]]:
        return list(zip(self["players"], self.members.values(), strict=True))

    @property
    def asks_for_a_partner(self) -> bool:
        others = self.cleaned_data["players"][1:]
        answers = (0, *(each.pk for each in others))
        return len(others) == MOST_PLAYERS - 1 and self.cleaned_data["partner"] not in answers

    def seating(self, rules: Rules) -> tuple[list[Member], Rules]:
        first, *others = self.cleaned_data["players"]
        partner = self.members.get(self.cleaned_data["partner"])
        if len(others) < MOST_PLAYERS - 1 or partner is None:
            return [first, *others], seated(rules, str(len(others) + 1))
        right, left = (each for each in others if each != partner)
        return [first, right, partner, left], seated(rules, "partners")


def _key_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class AdmitForm(forms.Form):
    """Each button sends one of these. `admit` may name several people."""

    admit = forms.RegexField("^[0-9]{1,18}( [0-9]{1,18})*$", required=False)
    same_person = _key_field()
    #: Which member that person is, if not their namesake.
    known_as = _key_field()
    refuse = _key_field()

    def clean_admit(self) -> list[int]:
        return list(map(int, self.cleaned_data["admit"].split()))


class StrikeForm(forms.Form):
    strike = _key_field()
    restore = _key_field()


class PlayForm(forms.Form):
    game = NewIdField()
    #: The open table that the page showed, if it showed one.
    table = forms.UUIDField(required=False)
