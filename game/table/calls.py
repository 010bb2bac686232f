"""What is called out across the table."""

from django.utils.translation import gettext as _

from game.rules.cards import Cards
from game.rules.scoring import TEN_OF_DIAMONDS, TWO_OF_CLUBS
from game.rules.surs import JACK_SUR


def pet_names(won: Cards) -> str:
    names = [_("The pretty ten!")] if TEN_OF_DIAMONDS in won else []
    if TWO_OF_CLUBS in won:
        names.append(_("The pretty two!"))
    return " ".join(names)


def cheer(sur_points: int) -> str:
    if not sur_points:
        return ""
    return _("Jack sur!") if sur_points == JACK_SUR else _("Sur!")
