"""What a hint tells one to think about. Followed to the letter, it leads to the best move."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.bots.analysis import Analysis
from game.bots.kinds import stand_ins
from game.bots.parts import Part
from game.coach import reasons
from game.coach.aftermath import worth
from game.coach.comparing import CLOSE, is_better, rival_of, why_better
from game.coach.prospect import Prospect
from game.coach.reasons import Reason
from game.rules.cards import JACK
from game.rules.moves import Move
from game.rules.view import View


class Idea(Enum):
    NO_CHOICE = auto()
    ANY_MOVE = auto()
    SUR_NOW = auto()
    POINTS_NOW = auto()
    CLUBS_NOW = auto()
    JACK_WAITS = auto()
    SET_UP = auto()
    KEEP_A_CARD = auto()
    SAFE_TABLE = auto()
    SAFE_CARD = auto()
    LEAVE_FEW_CLUBS = auto()
    LEAVE_FEW_POINTS = auto()
    LAST_CAPTURE = auto()
    OWN_SURS = auto()
    THEIR_SURS = auto()
    CLUBS = auto()
    CARD_POINTS = auto()
    TIE_BREAK = auto()
    THE_WIN = auto()
    NO_GRABBING = auto()
    WEIGH_IT_ALL = auto()


#: A reader takes an idea about the rest of the deal to be about this move too.
AT_FIRST_SIGHT = {
    Idea.THEIR_SURS: Idea.SAFE_TABLE,
    Idea.SAFE_CARD: Idea.SAFE_TABLE,
    Idea.OWN_SURS: Idea.SUR_NOW,
    Idea.CLUBS: Idea.CLUBS_NOW,
    Idea.CARD_POINTS: Idea.POINTS_NOW,
}


class Nudge(NamedTuple):
    idea: Idea
    #: Whether a worse move follows the idea as well as the best one does.
    is_partial: bool = False


def idea_for(view: View, analysis: Analysis) -> Nudge:
    """From the best move's reasons: the first that leads to it alone, or else that allows it."""
    best = analysis.best.move
    if not (rival := rival_of(view, analysis, best)):
        return Nudge(Idea.ANY_MOVE if len(analysis.options) > 1 else Idea.NO_CHOICE)
    moves = {*stand_ins(option.move for option in analysis.options).values(), rival}
    prospects = {move: Prospect(view, analysis, move) for move in moves}
    worse = [move for move in moves if is_better(analysis, best, move)]

    def leads(idea: Idea) -> dict[Move, float]:
        """How much better than each move the best one follows it."""
        measure = _measure(idea, prospects[rival])
        own = measure(prospects[best])
        return {move: own - measure(made) for move, made in prospects.items()}

    found = (each for each in why_better(view, analysis, best, rival) if not each.is_price)
    nudges = []
    for idea in [*(idea for reason in found for idea in _ideas_in(reason)), Idea.NO_GRABBING]:
        lead = leads(idea)
        at_first_sight = leads(AT_FIRST_SIGHT[idea]) if idea in AT_FIRST_SIGHT else lead
        if lead[rival] >= CLOSE and min(*lead.values(), *at_first_sight.values()) > -CLOSE:
            nudges.append(Nudge(idea, is_partial=any(lead[move] < CLOSE for move in worse)))
    return min(nudges, key=lambda nudge: nudge.is_partial, default=Nudge(Idea.WEIGH_IT_ALL))


def _ideas_in(reason: Reason) -> Iterator[Idea]:
    """The most telling first."""
    is_clubs = reason.part is Part.CLUBS
    match reason:
        case reasons.MakesSur():
            yield Idea.SUR_NOW
        case reasons.TakesPoints() | reasons.TakesClubs() | reasons.WinsClubsRace():
            yield Idea.CLUBS_NOW if is_clubs else Idea.POINTS_NOW
        case reasons.SpendsJack() | reasons.WastesJack():
            yield Idea.JACK_WAITS
        case reasons.SetsUpCapture():
            yield from (Idea.SET_UP, Idea.JACK_WAITS, Idea.KEEP_A_CARD)
        case reasons.Awaits() | reasons.KeepsCard():
            yield Idea.KEEP_A_CARD
        case reasons.Exposes() | reasons.Shields():
            yield Idea.LEAVE_FEW_CLUBS if is_clubs else Idea.LEAVE_FEW_POINTS
        case reasons.SweepFollows():
            yield Idea.LAST_CAPTURE
        case reasons.LosesTie():
            yield Idea.TIE_BREAK
        case reasons.WinsMoreOften():
            yield Idea.THE_WIN
        case reasons.LeavesSur() | reasons.SurFollows(is_own=False):
            yield from (Idea.SAFE_TABLE, Idea.THEIR_SURS)
        case reasons.LeavesNoSafeCard():
            yield Idea.SAFE_CARD
        case reasons.SetsUpSur() | reasons.SurFollows():
            yield Idea.OWN_SURS
        case reasons.BlocksSurs() | reasons.ThinsTable() | reasons.PaysLater():
            if reason.part in (Part.OWN_SURS, Part.THEIR_SURS):
                yield Idea.OWN_SURS if reason.part is Part.OWN_SURS else Idea.THEIR_SURS
    if reason.part in (Part.CLUBS, Part.CARD_POINTS) and not isinstance(reason, reasons.PassedOver):
        yield Idea.CLUBS if is_clubs else Idea.CARD_POINTS


def _measure(idea: Idea, rival: Prospect) -> Callable[[Prospect], float]:
    """How well a move follows the idea."""
    measures: dict[Idea, Callable[[Prospect], float]] = {
        Idea.SUR_NOW: lambda made: made.sur,
        Idea.POINTS_NOW: lambda made: worth(made.won, Part.CARD_POINTS),
        Idea.CLUBS_NOW: lambda made: worth(made.won, Part.CLUBS),
        Idea.JACK_WAITS: lambda made: made.move.card.rank != JACK,
        Idea.SET_UP: lambda made: any(made.move.card in each.taken for each in made.own_captures),
        Idea.KEEP_A_CARD: lambda made: made.move.card.rank != rival.move.card.rank,
        Idea.SAFE_TABLE: lambda made: -len(made.sur_makers),
        Idea.SAFE_CARD: lambda made: _surs(made, Part.THEIR_SURS),
        Idea.LEAVE_FEW_CLUBS: lambda made: -worth(made.board.table, Part.CLUBS),
        Idea.LEAVE_FEW_POINTS: lambda made: -worth(made.board.table, Part.CARD_POINTS),
        Idea.LAST_CAPTURE: lambda made: made.ending.last_capturer == made.view.seat,
        Idea.OWN_SURS: lambda made: _surs(made, Part.OWN_SURS),
        Idea.THEIR_SURS: lambda made: _surs(made, Part.THEIR_SURS),
        Idea.CLUBS: lambda made: made.option.parts.clubs,
        Idea.CARD_POINTS: lambda made: made.option.parts.card_points,
        Idea.TIE_BREAK: lambda made: made.option.win,
        Idea.THE_WIN: lambda made: made.option.percent,
        Idea.NO_GRABBING: lambda made: _haul(made) < _haul(rival),
    }
    return measures[idea]


def _surs(made: Prospect, part: Part) -> float:
    """Where surs cancel, either side's can show in either part."""
    parts = made.option.parts
    return parts.own_surs + parts.their_surs if made.board.rules.surs_cancel else parts.of(part)


def _haul(made: Prospect) -> int:
    return made.sur + worth(made.won, Part.CARD_POINTS) + worth(made.won, Part.CLUBS)
