"""Hints, the tutor and card memory. A round in which one is used is marked as helped."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from game.bots.analysis import Label
from game.coach import reasons_for, rival_of
from game.coach.reasons import AllEqual, AsGood, OnlyMove
from game.rules.moves import Move
from game.rules.view import View
from game.serving.searching import analysis_of
from game.table.picking import Pick
from game.table.seats import MovedOn, Seat
from game.wording.coaching import estimate_note, in_words, marked_by, nudge, suggest
from game.wording.sentences import paragraph

COSTLY = (Label.INACCURACY, Label.MISTAKE)


def hint(view: View, *, names_the_move: bool) -> Pick:
    analysis = analysis_of(view)
    best = analysis.best.move
    if not names_the_move:
        is_open = analysis.is_exact and rival_of(view, analysis, best)
        known = _("The cards you have not seen are in their hand.") if is_open else None
        return Pick(message=paragraph(known, nudge(view, analysis)), is_proposal=True)
    return Pick(
        message=recommend(view, best), selected=tuple(map(str, best.cards)), is_proposal=True
    )


def warning(view: View, move: Move) -> Pick | None:
    analysis = analysis_of(view)
    if analysis.judge(move).label not in COSTLY:
        return None
    found = [reason for reason in reasons_for(view, analysis, move) if not reason.is_price]
    if found[0].move == move:
        # The fault is in the move itself, so the better one is left for the learner to find.
        found = [reason for reason in found if reason.move == move]
    choice = _("Think again, or confirm to play it anyway.")
    message = paragraph(in_words(found, named=move), estimate_note(analysis), choice)
    selected = tuple(map(str, move.cards))
    return Pick(message=message, selected=selected, is_proposal=True, marked=marked_by(found))


def recommend(view: View, best: Move) -> str:
    found = reasons_for(view, analysis := analysis_of(view), best)
    has_equal = any(isinstance(reason, AllEqual | AsGood | OnlyMove) for reason in found)
    named = suggest(best, is_surely_best=not (has_equal or analysis.is_cut_short))
    return paragraph(named, in_words(found, named=best), estimate_note(analysis))


def take_hint(seat: Seat) -> None:
    _refuse_unless_allowed(seat)
    with seat.changing_this_position():
        seat.part.mark_helped()


def set_help(seat: Seat, *, tutor: bool, memory: bool) -> None:
    _refuse_unless_allowed(seat)
    with seat.changing():
        if seat.match.is_cut_short or seat.round.replay().is_over:
            raise MovedOn
        seat.player.tutor, seat.player.memory = tutor, memory
        seat.player.save(update_fields=["tutor", "memory"])
        if seat.player.has_help_on:
            seat.part.mark_helped()


def _refuse_unless_allowed(seat: Seat) -> None:
    if not seat.match.allows_help:
        raise PermissionDenied(_("This table is played without hints."))
