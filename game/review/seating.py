"""What the players are called in a position that belongs to no game."""

from django.utils.translation import gettext as _

from game.rules.board import View
from game.rules.ruleset import Rules
from game.table.scene import Scene
from game.table.sitters import Sitter
from game.wording.numbers import digits


def unnamed_scene(view: View) -> Scene:
    rules = view.board.rules
    sitters = {
        (view.seat + steps) % rules.players: Sitter(_name(rules, steps))
        for steps in range(1, rules.players)
    }
    return Scene(view, sitters)


def side_names(rules: Rules) -> list[str]:
    """From the reader's side on."""
    if rules.partners:
        return [_("Your team"), _("The other team")]
    return [_("You"), *(_name(rules, steps) for steps in range(1, rules.players))]


def _name(rules: Rules, steps_away: int) -> str:
    if rules.partners and rules.side_of(steps_away) == 0:
        return _("Your partner")
    if rules.sides == 2:
        return _("Opponent")
    return _("Opponent {number}").format(number=digits(steps_away))
