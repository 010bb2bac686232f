"""Choices, written directly. Django's own widgets render two templates for each option."""

from typing import Any

from django import forms
from django.forms.boundfield import BoundWidget
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class Select(forms.Select):
    """Without groups of options."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        widget = self.get_context(name, value, attrs)["widget"]
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            (
                (option["value"], " selected" if option["selected"] else "", option["label"])
                for _group, [option], _index in widget["optgroups"]
            ),
        )
        return format_html(
            '<select name="{}"{}>{}</select>', name, flatatt(widget["attrs"]), options
        )


def radio(option: BoundWidget) -> SafeString:
    name, value, attributes = (option.data[key] for key in ("name", "value", "attrs"))
    return format_html(
        '<input type="radio" name="{}" value="{}"{}>', name, value, flatatt(attributes)
    )
