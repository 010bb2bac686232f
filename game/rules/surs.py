"""What emptying the table earns."""

from enum import Enum, auto

from game.rules.cards import JACK, JACKS, Cards
from game.rules.moves import Move
from game.rules.ruleset import ONLINE, Rules

SUR = 5
JACK_SUR = 10


class Denial(Enum):
    """The switch that keeps an emptied table from being a sur."""

    LAST_DEAL = auto()
    LIMIT = auto()
    NO_JACK_SUR = auto()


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
    if _switch_against(move, rules, last_deal, score_before):
        return 0
    if move.card.rank != JACK:
        return SUR
    return JACK_SUR if is_lone_jack(table) else 0


def denial(
    move: Move, table: Cards, rules: Rules, *, last_deal: bool = False, score_before: int = 0
) -> Denial | None:
    """Why a move that is a sur under `online` is none under `rules`."""
    return (
        _switch_against(move, rules, last_deal, score_before) if sur_earned(move, table) else None
    )


def is_past_limit(score_before: int, rules: Rules) -> bool:
    return rules.sur_limit is not None and score_before >= rules.sur_limit


def _switch_against(move: Move, rules: Rules, last_deal: bool, score_before: int) -> Denial | None:
    if last_deal and not rules.last_deal_sur:
        return Denial.LAST_DEAL
    if is_past_limit(score_before, rules):
        return Denial.LIMIT
    return Denial.NO_JACK_SUR if move.card.rank == JACK and not rules.jack_sur else None


def is_lone_jack(table: Cards) -> bool:
    return len(table) == 1 and table <= JACKS


def add_sur(sur_points: tuple[int, ...], side: int, earned: int, rules: Rules) -> tuple[int, ...]:
    """Each side's sur points after `side` earns some."""
    points = list(sur_points)
    if rules.surs_cancel:
        # Cancelling leaves at most one side with points, so the order here never matters.
        for other, held in enumerate(sur_points):
            if other != side:
                cancelled = min(held, earned)
                points[other] -= cancelled
                earned -= cancelled
    points[side] += earned
    return tuple(points)
