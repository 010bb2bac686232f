"""Glicko-2, in the steps of Mark Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

#: Rating points to one unit of the system's own scale.
SCALE = 400 / log(10)
#: The paper's τ: how freely the volatility changes.
TAU = 0.5
TOLERANCE = 1e-6
PROVISIONAL_ABOVE = 110


class Rating(NamedTuple):
    value: float = 1500
    deviation: float = 500
    volatility: float = 0.06

    @property
    def rounded(self) -> int:
        return round(self.value)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE


class Encounter(NamedTuple):
    opponent: Rating
    won: bool


def rating_after(rating: Rating, period: Sequence[Encounter]) -> Rating:
    information = surprise = 0.0
    for opponent, won in period:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.value - rating.value) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (won - expected)
    deviation = rating.deviation / SCALE
    volatility = _volatility(
        rating.volatility, deviation**2 + 1 / information, surprise / information
    )
    variance = 1 / (1 / hypot(deviation, volatility) ** 2 + information)
    return Rating(rating.value + SCALE * variance * surprise, SCALE * sqrt(variance), volatility)


def _volatility(before: float, variance: float, improvement: float) -> float:
    """Found by the Illinois method, as the logarithm of its square."""
    start = log(before**2)

    def error(guess: float) -> float:
        spread = variance + exp(guess)
        return exp(guess) * (improvement**2 - spread) / (2 * spread**2) - (guess - start) / TAU**2

    if improvement**2 > variance:
        latest = log(improvement**2 - variance)
    else:
        latest = start - TAU
        while error(latest) < 0:
            latest -= TAU
    kept, kept_error, latest_error = start, error(start), error(latest)
    while abs(latest - kept) > TOLERANCE:
        guess = kept + (kept - latest) * kept_error / (latest_error - kept_error)
        if error(guess) * latest_error <= 0:
            kept, kept_error = latest, latest_error
        else:
            kept_error /= 2
        latest, latest_error = guess, error(guess)
    return exp(kept / 2)
