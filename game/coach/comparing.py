"""Why one move is better than another: the cause lies in the part in which they differ most."""

from dataclasses import replace

from game.bots.analysis import Analysis, Option
from game.bots.kinds import likeness
from game.bots.parts import Part, Parts
from game.bots.sight import club_counts
from game.bots.solver import sees_every_card
from game.coach import reasons
from game.coach.aftermath import BIG_PRIZES, Aftermath, is_race_open
from game.coach.causes import cause_in
from game.coach.causes.cards import exposure_of
from game.coach.causes.factor import TENDENCY, Factor
from game.coach.causes.gains import chief_gain, sur_made
from game.coach.causes.reading import empty_threat
from game.coach.instinct import by_appeal
from game.coach.possible import may_sur
from game.coach.prospect import Prospect
from game.coach.reasons import Reason
from game.rules.cards import NO_CARDS
from game.rules.moves import Move
from game.rules.scoring import POINT_CARDS
from game.rules.view import View

#: Searched moves that are fewer points apart, about the noise of their difference, count as equal.
CLOSE = 0.25
#: The same for their chances of winning, in percentage points.
SAME_CHANCE = 2
#: A part whose gap is this share of the largest can stand in for it, or be told beside it.
NEARLY_AS_LARGE = 0.5
#: What rests on one particular reply is told as a price only if it is this share of the lead.
REMOTE = (reasons.SetsUpSur, reasons.LeavesNoSafeCard, reasons.Awaits, reasons.LetsThemBank)
WORTH_TELLING = 0.5
#: The state of the clubs race is news once a side has so many.
RACE_UNDER_WAY = 3


def reasons_for(view: View, analysis: Analysis, move: Move) -> list[Reason]:
    """All that the coach says of a move; never empty.

    A move that is behind is compared with the first that is better. Any other is compared with the
    likeliest move that is worse, and its likeliest equal is named.
    """
    if better := first_better(analysis, move):
        return why_better(view, analysis, better, move)
    if not (rival := rival_of(view, analysis, move)):
        return _without_a_rival(analysis, Aftermath(view, move))
    found = why_better(view, analysis, move, rival)
    for other in by_appeal(view):
        if likeness(other) != likeness(move) and not is_better(analysis, move, other):
            return [found[0], *found[1:][-1:], reasons.AsGood(other, move=move)]
    return found


def _without_a_rival(analysis: Analysis, made: Aftermath) -> list[Reason]:
    gain = chief_gain(made)
    if len(analysis.options) == 1:
        return [reasons.OnlyMove(move=made.move), *([gain] if gain else [])]
    verdict = reasons.AllEqual(made.unseen if analysis.is_exact else NO_CARDS, move=made.move)
    # A small gain that makes no difference is not worth a sentence.
    is_great = made.sur or made.won & BIG_PRIZES or isinstance(gain, reasons.WinsClubsRace)
    return [verdict, *([gain] if gain and is_great else [])]


def first_better(analysis: Analysis, move: Move) -> Move | None:
    """Nearly always the best move; but that may give up points for a slightly better chance."""
    others = (option.move for option in analysis.options)
    return next((other for other in others if is_better(analysis, other, move)), None)


def rival_of(view: View, analysis: Analysis, move: Move) -> Move | None:
    """Of the moves that are worse than this one, that which a person would most likely play."""
    return next((other for other in by_appeal(view) if is_better(analysis, move, other)), None)


def is_better(analysis: Analysis, move: Move, other: Move) -> bool:
    """Clearly likelier to win; or ahead on points, and no less likely to."""
    one, two = analysis.option(move), analysis.option(other)
    lead = one.percent - two.percent
    return lead > SAME_CHANCE or (lead >= 0 and _earns_more(one, two))


def _earns_more(one: Option, two: Option) -> bool:
    return one.value - two.value >= CLOSE


def largest_part(analysis: Analysis, better: Move, worse: Move) -> Part:
    """The part in which the better move gains the most."""
    return max(Part, key=_gaps(analysis, better, worse).of)


def why_better(view: View, analysis: Analysis, better: Move, worse: Move) -> list[Reason]:
    """The cause, then its support, then what the better move gives up."""
    good, bad = Prospect(view, analysis, better), Prospect(view, analysis, worse)
    if is_better(analysis, worse, better):
        return why_better(view, analysis, worse, better)
    gaps = _gaps(analysis, better, worse)
    if is_better(analysis, better, worse) and not _earns_more(good.option, bad.option):
        return _for_the_win(gaps, good, bad)
    if gaps.total <= 0:
        return [reasons.AsGood(worse, move=better)]
    cause, *others = _causes(gaps, good, bad)
    support = _support(cause, others, good, bad)
    price = None if isinstance(support, reasons.PassedOver) else _price(gaps, good, bad)
    if good.is_solved and good.unseen:
        known = reasons.KnownHand(good.unseen, round(gaps.total), move=worse)
        bonus = cause.contrast if isinstance(cause.contrast, reasons.BonusFollows) else None
        return list(dict.fromkeys(filter(None, (cause.reason, bonus, price or support, known))))
    return [reason for reason in (cause.reason, support, price) if reason]


def _for_the_win(gaps: Parts, good: Prospect, bad: Prospect) -> list[Reason]:
    """The points do not favour the better move, so its chance is the cause."""
    if good.is_solved and good.board.rules.target is None:
        return [reasons.LosesTie(move=bad.move)]
    forgone = -gaps.total if _earns_more(bad.option, good.option) else 0
    wins = reasons.WinsMoreOften(good.option.chance, bad.option.chance, forgone, move=good.move)
    part = max(Part, key=gaps.of)
    cause = cause_in(part, good, bad) if gaps.of(part) >= CLOSE else None
    return [wins, cause.reason] if cause else [wins]


def _gaps(analysis: Analysis, better: Move, worse: Move) -> Parts:
    return analysis.option(better).parts.minus(analysis.option(worse).parts)


def _causes(gaps: Parts, good: Prospect, bad: Prospect) -> list[Factor]:
    """The largest part's first, unless no card shows it and one nearly as large has a cause."""
    parts = sorted(Part, key=gaps.of, reverse=True)
    largest = gaps.of(parts[0])
    large = (part for part in parts if gaps.of(part) >= NEARLY_AS_LARGE * largest)
    found = [cause for part in large if (cause := cause_in(part, good, bad))]
    if found:
        return found
    part = parts[0] if _is_still_open(parts[0], good, bad) else None
    return [Factor(largest, reasons.PaysLater(bad.move, gaps.total, move=good.move, part=part))]


def _is_still_open(part: Part, good: Prospect, bad: Prospect) -> bool:
    """The networks may find a gap in a part that is settled."""
    if part is Part.CLUBS:
        return is_race_open(good.view)
    if part is Part.CARD_POINTS:
        return bool(POINT_CARDS & (good.unseen | good.hand | good.board.table))
    is_own = part is Part.OWN_SURS
    return may_sur(good if is_own else bad, is_own=is_own)


def _support(cause: Factor, others: list[Factor], good: Prospect, bad: Prospect) -> Reason | None:
    """A sur made, or a threat read as empty. Else the contrast, a second cause or the race."""
    if good.sur > bad.sur and not isinstance(cause.reason, reasons.MakesSur):
        return sur_made(Part.OWN_SURS, good)
    if isinstance(cause.contrast, reasons.LeavesNoSur):
        return cause.contrast
    if not sees_every_card(good.view) and (read := empty_threat(good, bad)):
        return read.reason
    seconds = (
        other.reason
        for other in others
        if other.weight > TENDENCY and not _repeats(other.reason, cause.reason)
    )
    return (
        cause.contrast
        or next(seconds, None)
        or (None if good.is_solved else _race(cause.reason, good))
    )


def _repeats(second: Reason, first: Reason) -> bool:
    match first, second:
        case (reasons.Exposes(prey), reasons.LetsThemBank(_, capture)) | (
            reasons.LetsThemBank(_, capture),
            reasons.Exposes(prey),
        ):
            return prey <= capture.taken
        case (reasons.LeavesSur(), reasons.LetsThemBank(is_sur=True)) | (
            reasons.LetsThemBank(is_sur=True),
            reasons.LeavesSur(),
        ):
            return True
    return type(second) is type(first)


def _race(cause: Reason, good: Prospect) -> Reason | None:
    """Why a club is worth the trouble, where the cause gives no count of its own."""
    counts = club_counts(good.view.board, good.view.seat)
    is_counted = isinstance(cause, reasons.TakesClubs | reasons.WinsClubsRace)
    if cause.part is not Part.CLUBS or is_counted or not is_race_open(good.view):
        return None
    if len(counts) > 2 or max(counts) < RACE_UNDER_WAY:
        return None
    return reasons.RaceStands(*counts, move=good.move, part=Part.CLUBS)


def _price(gaps: Parts, good: Prospect, bad: Prospect) -> Reason | None:
    """The most that the better move gives up. A prize card put at risk is always told."""
    for part in sorted(Part, key=gaps.of):
        cause = cause_in(part, bad, good) if gaps.of(part) <= -CLOSE else None
        is_slight = -gaps.of(part) < WORTH_TELLING * gaps.total
        if (
            cause
            and cause.weight > TENDENCY
            and not (is_slight and isinstance(cause.reason, REMOTE))
            and not _is_won_already(cause.reason, good)
        ):
            return replace(cause.reason, is_price=True)
    if not good.is_solved:
        risk = exposure_of(Part.CARD_POINTS, good, beyond=bad)
        if risk and risk.cards & BIG_PRIZES:
            return replace(risk, is_price=True)
    return None


def _is_won_already(price: Reason, good: Prospect) -> bool:
    """A capture that the other move only puts off is nothing to give up."""
    return isinstance(price, reasons.SetsUpCapture) and price.capture.taken <= good.won
