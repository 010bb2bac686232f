"""Numbers, dates and names for templates."""

from django import template

from game.language import names, numbers, sentences

register = template.Library()

for wording in (
    numbers.digits,
    numbers.points,
    numbers.card_count,
    numbers.day,
    numbers.day_of_month,
    names.card_name,
    names.item_name,
    names.place_name,
    names.player_name,
    sentences.worded,
):
    register.filter(wording)
