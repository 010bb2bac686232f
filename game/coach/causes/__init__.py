"""For each part of a move's value, the cards that make one move better in it than another."""

from collections.abc import Iterator

from game.bots.parts import Part
from game.coach.causes import cards, last_deal, surs
from game.coach.causes.factor import Factor
from game.coach.prospect import Prospect


def cause_in(part: Part, better: Prospect, worse: Prospect) -> Factor | None:
    """Of all that favours the better move in this part, what explains the most."""
    weighty = (factor for factor in factors_in(part, better, worse) if factor.weight > 0)
    return max(weighty, key=lambda factor: factor.weight, default=None)


def factors_in(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    if better.is_solved:
        return last_deal.factors(part, better, worse)
    if part in (Part.OWN_SURS, Part.THEIR_SURS):
        return surs.factors(part, better, worse)
    return cards.factors(part, better, worse)
