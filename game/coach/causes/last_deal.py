"""Why one move beats another when both hands are known: where their best lines end differently."""

from collections.abc import Iterator

from game.bots.parts import Part, final_parts
from game.bots.sight import club_counts
from game.coach import reasons
from game.coach.aftermath import counted, worth
from game.coach.causes.factor import Factor
from game.coach.causes.gains import cards_won, sur_made
from game.coach.prospect import Prospect
from game.coach.reasons import Reason
from game.rules.board import Turn
from game.rules.cards import Cards


def factors(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    if part in (Part.OWN_SURS, Part.THEIR_SURS):
        return _surs(part, better, worse)
    return _cards(part, better, worse)


def _turns(made: Prospect, *, is_own: bool) -> list[Turn]:
    """One player's turns, from the move itself to the end."""
    turns = made.ending.history[-1 - len(made.line) :]
    return [turn for turn in turns if (turn.seat == made.view.seat) == is_own]


def _surs(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    either = better.board.rules.surs_cancel
    for is_own, made, other in ((True, better, worse), (False, worse, better)):
        here, there = ([t for t in _turns(m, is_own=is_own) if t.sur] for m in (made, other))
        if not here or not (either or is_own == (part is Part.OWN_SURS)):
            continue
        weight = sum(turn.sur for turn in here) - sum(turn.sur for turn in there)
        shared = {turn.move.card for turn in there}
        sur = max(here, key=lambda turn: (turn.move.card not in shared, turn.sur)).move
        if sur == made.move:
            yield Factor(weight, sur_made(part, made))
        else:
            follows = reasons.SurFollows(made.line, is_own, sur, move=made.move, part=part)
            yield Factor(weight, follows)


def _cards(part: Part, better: Prospect, worse: Prospect) -> Iterator[Factor]:
    seat = better.view.seat
    swing = counted(better.ending.piles[seat] - worse.ending.piles[seat], part)
    here, there = (final_parts(made.ending, seat).of(part) for made in (better, worse))
    if here <= there:
        return
    gained = _richest(part, better, swing, is_own=True)
    lost = _richest(part, worse, swing, is_own=False)
    # Whichever comes at once is the easier to see.
    is_gained_now = not isinstance(gained, reasons.Foreseen)
    first, second = (gained, lost) if is_gained_now else (lost, gained)
    if part is Part.CLUBS and not isinstance(first, reasons.WinsClubsRace):
        made = better if is_gained_now else worse
        clubs = max(club_counts(made.ending, seat))
        second = reasons.BonusFollows(made.line, is_gained_now, clubs, move=made.move, part=part)
    # What the worse move takes at once is no merit of the better one.
    is_moot = isinstance(second, reasons.CaptureFollows) and counted(
        second.capture.cards & worse.won, part
    )
    yield Factor(worth(swing, part), first, None if is_moot else second)


def _richest(part: Part, made: Prospect, swing: Cards, *, is_own: bool) -> Reason:
    """The capture, or the final sweep, by which a player gets the most of the cards at stake."""
    captures = [turn.move for turn in _turns(made, is_own=is_own) if turn.move.taken]
    capture = max(captures, key=lambda move: worth(move.cards & swing, part), default=None)
    swept = counted(made.ending.swept, part)
    if not capture or worth(swept & swing, part) > worth(capture.cards & swing, part):
        return reasons.SweepFollows(made.line, is_own, swept, move=made.move, part=part)
    if capture == made.move:
        return cards_won(part, made)
    return reasons.CaptureFollows(made.line, is_own, capture, move=made.move, part=part)
