from django import template
from django.forms import BoundField
from django.template import Context

from tutorial.site import preferences

register = template.Library()


@register.simple_tag(takes_context=True)
def preference_attributes(context: Context) -> str:
    return preferences.root_attributes(_chosen(context))


@register.simple_tag(takes_context=True)
def print_switch_attributes(context: Context) -> str:
    return preferences.switch_attributes(_chosen(context))


@register.simple_tag(takes_context=True)
def preference_field(context: Context, name: str) -> BoundField:
    return preferences.PreferencesForm(initial=preferences.defaults() | _chosen(context))[name]


def _chosen(context: Context) -> dict[str, str]:
    """A page that is the same for everyone has no request, and so gets the defaults."""
    request = context.get("request")
    return preferences.chosen(request) if request else {}
