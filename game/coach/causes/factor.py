from typing import NamedTuple

from game.coach.reasons import Reason

# The weight of what only tends to matter: it yields to any threat or gain that can be counted.
TENDENCY = 0.04


class Factor(NamedTuple):
    """Something that favours the better of two moves. The weightiest in a part is its cause."""

    #: About how much of the difference it explains: in clubs for the clubs, and else in points.
    weight: float
    reason: Reason
    #: How the other move differs, where that is not plain.
    contrast: Reason | None = None
