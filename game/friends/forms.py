from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from game.friends.consent import Stance
from game.friends.models import Matter
from game.friends.room import Person
from game.friends.talk import PHRASES
from game.rules.codes import unseated
from game.rules.ruleset import HOME, ONLINE, Rules
from game.serving.chosen_rules import with_length
from game.serving.forms import (
    MISTAKABLE_NAME,
    MOST_PLAYERS,
    OptionalChoiceField,
    PlayerNameField,
    refuse_namesakes,
)
from game.table.characters import NAMES, marked_as_a_bot
from game.table.forms import LEVEL_NAMES, FaceField, NewMatchForm, seating_fields
from game.table.models import Player
from game.wording.names import likenesses, player_name
from game.wording.reading.names import likeness

#: What a table by link calls players besides their names.
LABELS = (
    _("You"),
    _("Your partner"),
    _("Your team"),
    _("The other team"),
    *(lazy(marked_as_a_bot, str)(name) for name in NAMES.values()),
)


_CHOSEN_LENGTHS = {with_length(ONLINE, "match"): "match", with_length(HOME, "round"): "round"}


class NicknameField(PlayerNameField):
    def __init__(self) -> None:
        super().__init__(_("Your name, if you like"))

    def validate(self, value: str | None) -> None:
        if value and any(likeness(value) in likenesses(partial(str, each)) for each in LABELS):
            raise forms.ValidationError(MISTAKABLE_NAME)


class TableForm(NewMatchForm):
    """With nothing chosen, it gives a table for two under the reader's own rules."""

    length = OptionalChoiceField(
        choices={"": _("As the rules have it"), "round": _("One round"), "match": _("A match")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["players"].required = False

    def clean_players(self) -> int:
        return int(self.cleaned_data["players"] or 2)

    def chosen_rules(self) -> Rules:
        return with_length(super().chosen_rules(), self.cleaned_data["length"])


class InviteForm(TableForm):
    name = NicknameField()
    face = FaceField()
    hints = forms.BooleanField(label=_("Allow hints for everyone"), required=False)

    def clean_name(self) -> str | None:
        name: str | None = self.cleaned_data["name"]
        refuse_namesakes([name, *[None] * (self.cleaned_data.get("players", 2) - 1)])
        return name


class OnePhoneForm(TableForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for seat in range(MOST_PLAYERS):
            field = self.fields[f"player-{seat}"] = PlayerNameField(player_name(seat))
            # By this the stylesheet tells an empty field.
            field.widget.attrs["placeholder"] = " "
            self.fields[f"face-{seat}"] = FaceField()

    @staticmethod
    def fields_for(players: Sequence[Player]) -> dict[str, Any]:
        """The entries that seat these people again."""
        if not players:
            return {}
        rules = players[0].match.rules
        entries = seating_fields(rules) | {"length": _CHOSEN_LENGTHS.get(unseated(rules), "")}
        for seat, player in enumerate(players):
            entries |= {f"player-{seat}": player.name or "", f"face-{seat}": player.face or ""}
        return entries

    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"player-{seat}"] for seat in range(MOST_PLAYERS)]

    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(name, self[f"face-{seat}"]) for seat, name in enumerate(self.name_fields())]

    def people(self) -> list[Person]:
        faces = (self.cleaned_data[f"face-{seat}"] for seat in range(MOST_PLAYERS))
        return list(map(Person, self.names(), faces))

    def names(self) -> list[str | None]:
        return [self.cleaned_data[f"player-{seat}"] for seat in range(self.cleaned_data["players"])]

    def clean(self) -> None:
        if self.errors:
            return
        spare_fields = self.name_fields()[self.cleaned_data["players"] :]
        # A name that is only remembered from last time may be left behind.
        if any(self.cleaned_data[each.name] not in (None, each.initial) for each in spare_fields):
            refusal = _("There are more names than players. Choose more players, or clear a name.")
            raise forms.ValidationError(refusal)
        refuse_namesakes(self.names())


class SitForm(forms.Form):
    name = NicknameField()
    face = FaceField()


class ArrangeForm(forms.Form):
    """Each button of the waiting room sends one of the first four fields."""

    free = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    partner = forms.IntegerField(required=False)
    deal = forms.BooleanField(required=False)
    cancel = forms.BooleanField(required=False)
    #: Whether the page that deals showed every seat taken.
    was_full = forms.BooleanField(required=False)
    level = forms.ChoiceField(
        choices=LEVEL_NAMES, initial="casual", required=False, widget=forms.RadioSelect
    )

    def clean_level(self) -> str:
        return str(self.cleaned_data["level"] or self.fields["level"].initial)


class VoteForm(forms.Form):
    matter = forms.TypedChoiceField(choices=Matter.choices, coerce=Matter)
    answer = forms.TypedChoiceField(choices={each: each for each in Stance}, coerce=Stance)
    #: The first seat of whoever asked what is being answered.
    asker = forms.IntegerField(required=False)


class TalkForm(forms.Form):
    phrase = forms.ChoiceField(choices=PHRASES, required=False)
    mute = forms.NullBooleanField()
    back = forms.BooleanField(required=False)
