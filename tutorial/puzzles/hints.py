"""A puzzle's hint: what to think about, without naming the move."""

from django.utils.translation import gettext as _

from game.bots.parts import Part
from game.coach import reasons, reasons_for
from game.rules.board import View
from game.serving.analyses import analysis_of
from game.wording.coaching import estimate_note, idea
from game.wording.sentences import paragraph


def hint_for(view: View) -> str:
    """In a last deal the table's hint is the other hand, which a puzzle shows from the start."""
    analysis = analysis_of(view)
    match cause := reasons_for(view, analysis, analysis.best.move)[0]:
        case reasons.SurFollows(is_own=True):
            return _("The right move brings you a sur before the end.")
        case reasons.SurFollows():
            return _("A careless move gives them a sur, now or later.")
        case reasons.SweepFollows():
            return _("Who captures last? They get what is left on the table.")
        case reasons.Foreseen(part=Part.CLUBS):
            return _("The clubs race is still open. Follow the clubs to the end.")
        case reasons.Foreseen(part=Part.CARD_POINTS):
            return _("Follow the scoring cards to the end: who gets each?")
    return paragraph(idea(cause), estimate_note(analysis))
