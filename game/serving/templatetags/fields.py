from django import template

from game.serving.widgets import radio

register = template.Library()
register.filter(radio)
