import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.wording.reading.names import LONGEST_STORED_NAME, as_typed
from game.wording.reading.text import LONGEST_ENTRY
from tutorial.learners.credentials import HALF_SPACE, code_digits, credential_spelling
from tutorial.learners.models import NAME_LENGTH
from tutorial.learners.recovery import CODE_LENGTH

PASSWORD_LENGTHS = range(8, 129)
_LETTERS = "a-z\u00df-\u00f6\u00f8-\u024f\u0621-\u064a\u066e-\u06d3"
_EMOJI = "\u2600-\u27bf\u2b50\U0001f000-\U0001faff"
_NOT_IN_A_NAME = re.compile(f"[^{_LETTERS}{_EMOJI}0-9 ._'\u2018\u2019{HALF_SPACE}-]")


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Name"),
            max_length=NAME_LENGTH,
            widget=forms.TextInput({"autocomplete": "username", "dir": "auto"}),
            error_messages={
                "required": _("Type a name."),
                "max_length": _("A name can have at most 30 letters."),
            },
        )

    def to_python(self, value: Any) -> str:
        return credential_spelling((super().to_python(value) or "")[:LONGEST_ENTRY])


class PasswordField(forms.CharField):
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
        password = credential_spelling(super().clean(value)[:LONGEST_ENTRY])
        if self.is_new and len(password) not in PASSWORD_LENGTHS:
            raise forms.ValidationError(_("A password needs 8 to 128 characters."))
        return password


class SignUpForm(forms.Form):
    name = NameField()
    password = PasswordField(_("Password"), is_new=True)

    def clean_name(self) -> str:
        """Checked as it is spelled for signing in, and kept as it was typed."""
        name: str = self.cleaned_data["name"]
        if stray := _NOT_IN_A_NAME.search(name.casefold()):
            message = _("A name cannot have “%(sign)s”. Use Persian or Latin letters and digits.")
            raise forms.ValidationError(message, params={"sign": stray[0]})
        if sum(map(str.isalpha, name)) < 2:
            raise forms.ValidationError(
                _("A name needs at least two Persian or Latin letters, and may also have digits.")
            )
        typed = as_typed(self["name"].data)
        return typed if len(typed) <= LONGEST_STORED_NAME else name


class SignInForm(forms.Form):
    name = NameField()
    password = PasswordField(_("Password"), is_new=False)


class RecoveryForm(forms.Form):
    name = NameField()
    code = forms.CharField(
        label=_("Recovery code"),
        widget=forms.TextInput(
            {"inputmode": "numeric", "autocomplete": "off", "dir": "ltr", "data-secret": True}
        ),
        error_messages={"required": _("Type the recovery code.")},
    )
    password = PasswordField(_("New password"), is_new=True)

    def clean_code(self) -> str:
        digits = code_digits(self.cleaned_data["code"][:LONGEST_ENTRY])
        if len(digits) != CODE_LENGTH:
            raise forms.ValidationError(_("A recovery code has 20 digits. Count them again."))
        return digits


class NewCodeForm(forms.Form):
    password = PasswordField(_("Password"), is_new=False)


class ChangePasswordForm(forms.Form):
    password = PasswordField(_("Current password"), is_new=False)
    new_password = PasswordField(_("New password"), is_new=True)


class DeleteForm(forms.Form):
    GUEST = "-"

    #: The name of the account that the page spoke of, or GUEST, which nobody can be named.
    whose = forms.CharField(widget=forms.HiddenInput)
    sure = forms.BooleanField(
        label=_("I know that this cannot be undone."),
        error_messages={"required": _("Tick the box if you are sure.")},
    )


class LoadForm(forms.Form):
    whose = forms.CharField(widget=forms.HiddenInput)
    file = forms.FileField(
        label=_("The file that you downloaded"),
        error_messages={"required": _("Choose the file first."), "empty": _("That file is empty.")},
    )
