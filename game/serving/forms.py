from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.utils.translation import gettext_lazy as _

from game.rules.ruleset import Rules, RulesError
from game.wording.names import player_likenesses
from game.wording.reading.names import LONGEST_STORED_NAME, as_typed, letter_count, likeness

NAME_LENGTH, MOST_PLAYERS = 20, 4
MISTAKABLE_NAME = _("That name is too like another player’s. Choose a different one.")


def choice_errors(message: Any) -> dict[str, Any]:
    return dict.fromkeys(("required", "invalid_choice"), message)


class OptionalChoiceField(forms.TypedChoiceField):
    widget = forms.RadioSelect
    default_error_messages = choice_errors(_("Choose one of the answers."))

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)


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
    """Tells one drawing of a form from another, so that a double tap makes one row."""

    def __init__(self) -> None:
        super().__init__(
            initial=uuid4, required=False, widget=forms.HiddenInput({"data-new-id": True})
        )

    def to_python(self, value: Any) -> UUID:
        try:
            return UUID(value or "")
        except ValueError:
            return uuid4()


def new_id(form_id: UUID, learner: int, *entries: object) -> UUID:
    """The id of the row that a form makes: the same for a repeat, and another for other entries."""
    return uuid5(form_id, repr((learner, *entries)))


class PlayerNameField(forms.CharField):
    """None where no name is given. It has no `maxlength`, which would cut an emoji in two."""

    def __init__(self, label: Any) -> None:
        attributes = {"dir": "auto", "autocapitalize": "words", "spellcheck": "false"}
        super().__init__(label=label, required=False, widget=forms.TextInput(attributes))

    def to_python(self, value: Any) -> str | None:
        name = as_typed(value or "")
        if letter_count(name) > NAME_LENGTH or len(name) > LONGEST_STORED_NAME:
            raise forms.ValidationError(_("A name can have at most 20 letters."))
        return name or None


def refuse_namesake(names: Mapping[int, str | None], number: int) -> None:
    """Checks the name of one player. `names` has them all, and None for those who go by number."""
    if not (name := names[number]):
        return
    own = likeness(name)
    for other in names.keys() - {number}:
        # Even if that player has a name now, since a seat can lose it.
        if own in player_likenesses(other):
            raise forms.ValidationError(MISTAKABLE_NAME)
        if (others_name := names[other]) and own == likeness(others_name):
            raise forms.ValidationError(_("Two players have the same name. Change one."))


def refuse_namesakes(names: Sequence[str | None]) -> None:
    for number in range(len(names)):
        refuse_namesake(dict(enumerate(names)), number)
