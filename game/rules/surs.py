"""What emptying the table earns."""

from game.rules.cards import JACK, JACKS, Cards
from game.rules.moves import Move
from game.rules.ruleset import ONLINE, Rules

SUR = 5
JACK_SUR = 10


def sur_earned(
    move: Move,
    table: Cards,
    rules: Rules = ONLINE,
    *,
    last_deal: bool = False,
    score_before: int = 0,
) -> int:
    """The sur points of a legal move, before any are spent on cancelling."""
    if not table.mask or move.taken.mask != table.mask:
        return 0
    if last_deal and not rules.last_deal_sur:
        return 0
    if rules.sur_limit is not None and score_before >= rules.sur_limit:
        return 0
    if move.card.rank != JACK:
        return SUR
    return JACK_SUR if rules.jack_sur and is_lone_jack(table) else 0


def is_lone_jack(table: Cards) -> bool:
    return len(table) == 1 and table <= JACKS


def add_sur(standing: tuple[int, ...], side: int, earned: int, rules: Rules) -> tuple[int, ...]:
    """Each side's sur points after `side` earns some."""
    points = list(standing)
    if rules.surs_cancel:
        # Cancelling leaves at most one side with points, so the order here never matters.
        for other, held in enumerate(standing):
            if other != side:
                cancelled = min(held, earned)
                points[other] -= cancelled
                earned -= cancelled
    points[side] += earned
    return tuple(points)
