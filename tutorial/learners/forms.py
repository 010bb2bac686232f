import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.language.reading import HALF_SPACE, normalise, squeeze, tidy
from tutorial.learners.models import NAME_LENGTH, Learner

PASSWORD_LENGTHS = range(8, 129)
_NAME = re.compile(f"[a-z0-9\u00df-\u00f6\u00f8-\u024f\u0621-\u064a\u066e-\u06d3 ._{HALF_SPACE}-]+")


def _name_field() -> forms.CharField:
    return forms.CharField(
        label=_("Name"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "dir": "auto"}),
        error_messages={
            "required": _("Type a name."),
            "max_length": _("A name can have at most 30 letters."),
        },
    )


class PasswordField(forms.CharField):
    """The same password on a Persian, Arabic or Latin keyboard, whose digits and ی differ."""

    def __init__(self, label: Any, *, is_new: bool) -> None:
        super().__init__(
            label=label,
            strip=False,
            help_text=_("At least 8 characters.") if is_new else "",
            widget=forms.PasswordInput(
                {"autocomplete": "new-password" if is_new else "current-password"}
            ),
            error_messages={"required": _("Type the password.")},
        )
        self.is_new = is_new

    def clean(self, value: Any) -> str:
        password = tidy(super().clean(value))
        if self.is_new and len(password) not in PASSWORD_LENGTHS:
            raise forms.ValidationError(_("A password needs 8 to 128 characters."))
        return password


class SignUpForm(forms.Form):
    name = _name_field()
    password = PasswordField(_("Password"), is_new=True)

    def clean_name(self) -> str:
        name = tidy(self.cleaned_data["name"])
        is_plain = _NAME.fullmatch(normalise(name)) and len(name) <= NAME_LENGTH
        if not is_plain or sum(map(str.isalpha, name)) < 2:
            raise forms.ValidationError(
                _("A name needs at least two Persian or Latin letters, and may also have digits.")
            )
        if Learner.objects.filter(name_key=squeeze(name)).exists():
            raise forms.ValidationError(self.TAKEN, code="taken")
        return name

    TAKEN = _("That name is taken. If it is yours, sign in.")


class SignInForm(forms.Form):
    name = _name_field()
    password = PasswordField(_("Password"), is_new=False)


class RecoveryForm(forms.Form):
    name = _name_field()
    code = forms.CharField(
        label=_("Recovery code"),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "dir": "ltr"}),
        error_messages={"required": _("Type the recovery code.")},
    )
    password = PasswordField(_("New password"), is_new=True)


class DeleteForm(forms.Form):
    sure = forms.BooleanField(
        label=_("I know that this cannot be undone."),
        error_messages={"required": _("Tick the box if you are sure.")},
    )
