"""Numbers, dates and names for templates."""

from django import template

from game.rules import codes
from game.wording import inline_cards, names, numbers, rulesets, sentences

register = template.Library()

for wording in (
    numbers.about,
    numbers.digits,
    numbers.points,
    numbers.signed,
    numbers.card_count,
    numbers.day,
    numbers.day_of_month,
    inline_cards.inline_name,
    names.item_name,
    names.place_name,
    names.player_name,
    rulesets.players_name,
    rulesets.rules_name,
    rulesets.rules_in_force,
    codes.code_of,
    sentences.worded,
):
    register.filter(wording)
