"""A browser's settings. The server sets their cookie, since Safari soon deletes a script's."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.forms.utils import flatatt
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

#: Holds `theme:dark|pace:slow`. static/js/preferences.js reads it too.
COOKIE = "settings"
#: The field that the header's large-print switch posts without JavaScript.
SWITCH = "switch-print"
#: The button of a setting that is offered on another page, such as in a table's menu.
GO_BACK = "go-back"


def _one_of(label: Any, **choices: Any) -> forms.ChoiceField:
    # What is saved must be shown, not what the browser remembers of the form.
    widget = forms.RadioSelect({"autocomplete": "off"})
    return forms.ChoiceField(label=label, choices=choices, widget=widget, required=False)


class PreferencesForm(forms.Form):
    print = _one_of(_("Size of text and cards"), normal=_("Normal"), large=_("Large print"))
    theme = _one_of(_("Light or dark"), system=_("As the device"), light=_("Light"), dark=_("Dark"))
    colours = _one_of(_("Colours of the suits"), two=_("Two colours"), four=_("Four colours"))
    indices = _one_of(
        _("Corners of the cards"),
        mixed=_("Persian digits only"),
        persian=_("Persian"),
        latin=_("Latin"),
    )
    pace = _one_of(
        _("Pace of the bots"),
        slow=_("Slow"),
        normal=_("Normal"),
        fast=_("Fast"),
        instant=_("At once"),
    )
    confirm = _one_of(
        _("Confirm a move before it is played"),
        choices=_("Only with a choice"),
        always=_("Every move"),
    )
    sound = _one_of(_("Sound"), off=_("Off"), on=_("On"))
    remarks = _one_of(_("The bots' remarks"), on=_("On"), off=_("Off"))


def defaults() -> dict[str, str]:
    indices = "mixed" if get_language() == "fa" else "latin"
    return {
        "print": "normal",
        "theme": "system",
        "colours": "two",
        "indices": indices,
        "pace": "normal",
        "confirm": "choices",
        "sound": "off",
        "remarks": "on",
    }


def chosen(request: HttpRequest) -> dict[str, str]:
    pairs = (pair.partition(":") for pair in request.COOKIES.get(COOKIE, "").split("|"))
    return _known({name: value for name, _colon, value in pairs})


def root_attributes(choices: Mapping[str, str]) -> str:
    return flatatt({f"data-{name}": value for name, value in {**defaults(), **choices}.items()})


def switch_attributes(choices: Mapping[str, str]) -> str:
    """Of the header's button. It names the size that it leads to, so a second tap does no harm."""
    is_large = choices.get("print") == "large"
    wanted = "normal" if is_large else "large"
    return flatatt({"aria-pressed": str(is_large).lower(), "name": SWITCH, "value": wanted})


def save(request: HttpRequest, response: HttpResponse) -> None:
    """Adds what was posted to what was chosen before."""
    choices = chosen(request) | _known(request.POST) | _known({"print": request.POST.get(SWITCH)})
    response.set_cookie(
        COOKIE,
        "|".join(f"{name}:{value}" for name, value in choices.items()),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=request.is_secure(),
        samesite="Lax",
    )


def _known(choices: Mapping[str, Any]) -> dict[str, str]:
    fields: dict[str, Any] = PreferencesForm.base_fields
    return {
        name: choices[name]
        for name, field in fields.items()
        if name in choices and field.valid_value(choices[name])
    }
