from django import template
from django.forms.utils import flatatt
from django.template import Context

from tutorial.site import preferences

register = template.Library()


@register.simple_tag(takes_context=True)
def preference_attributes(context: Context) -> str:
    """A page that is the same for everyone has no request, and so gets the defaults."""
    request = context.get("request")
    choices = preferences.defaults() | (preferences.chosen(request) if request else {})
    return flatatt({f"data-{name}": value for name, value in choices.items()})
