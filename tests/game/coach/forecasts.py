"""An analysis made to order, so that a test of the coach does not rest on the networks."""

from game.bots.analysis import NOISE, Analysis
from game.bots.forecast import Forecast
from game.bots.parts import Part, Parts


def forecast(view, parts, replies=None):
    """`parts` maps some moves to the parts that are not 0, and `replies` some to their replies."""

    def of(move):
        given = parts.get(move, {})
        likely = tuple((replies or {}).get(move, ()))
        return Forecast(Parts(*(given.get(part, 0) for part in Part)), 0.5, None, likely)

    return Analysis.of_forecasts({move: of(move) for move in view.legal_moves()}, NOISE)
