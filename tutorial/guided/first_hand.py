"""What the teacher makes of the cards that a newcomer taps."""

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.rules.moves import Move, refusal
from game.rules.view import View
from game.table.picking import Pick
from game.table.seats import Seat
from game.wording.moves import why_legal, why_refused
from game.wording.sentences import paragraph
from tutorial.guided import corrections
from tutorial.guided.picking import picked_move
from tutorial.guided.script import Step
from tutorial.lessons.other_moves import steer


def judge(form: QueryDict, view: View, step: Step) -> Pick:
    asked, picked = step.play, picked_move(form, view)
    if isinstance(picked, Pick):
        return picked
    if asked and picked.card != asked.card:
        return steer(view, picked, asked, picks_all=False)
    if asked and step.picks_for_you and not picked.taken:
        return Pick(asked)
    if picked not in view.legal_moves():
        return _refusal(picked, asked or corrections.nearest_legal(picked, view.board), view)
    if asked and picked != asked:
        return steer(view, picked, asked)
    return Pick(picked)


def play(seat: Seat, move: Move, step: Step) -> None:
    if step.reply:
        seat.advance_to(seat.state.play_all([move, step.reply]))
    else:
        seat.play(move)


def _refusal(picked: Move, right: Move, view: View) -> Pick:
    reason = refusal(picked, view.board.table)
    fault = why_refused(reason, picked) if reason and picked.taken else None
    tap = _("Tap what it takes too.") if right.taken and not picked.taken else None
    message = paragraph(fault, why_legal(right), tap)
    return Pick(message=message, selected=(str(picked.card),), marked=right.cards)
