"""Numbers, dates and names for templates."""

from django import template

from game.language import names, numbers, rulesets, sentences
from game.rules import codes

register = template.Library()

for wording in (
    numbers.about,
    numbers.digits,
    numbers.points,
    numbers.card_count,
    numbers.day,
    numbers.day_of_month,
    names.card_name,
    names.item_name,
    names.place_name,
    names.player_name,
    rulesets.rules_name,
    rulesets.rules_in_force,
    codes.code_of,
    sentences.worded,
):
    register.filter(wording)
