"""What the players are called in a position that belongs to no game."""

from django.utils.translation import gettext as _

from game.rules.ruleset import Rules
from game.rules.view import View
from game.table.scene import Scene
from game.table.sitters import strangers_around


def unnamed_scene(view: View) -> Scene:
    return Scene(view, strangers_around(view.seat, view.board.rules))


def side_names(rules: Rules) -> list[str]:
    """From the reader's side on."""
    if rules.partners:
        return [_("Your team"), _("The other team")]
    return [_("You"), *(each.name for each in strangers_around(0, rules).values())]
