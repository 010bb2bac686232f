"""The first step of a hint: what to think about, without naming the move."""

from django.utils.translation import gettext as _

from game.bots.parts import Part
from game.coach import Reason, reasons


def idea(cause: Reason) -> str:
    match cause:
        case reasons.OnlyMove():
            return _("There is no other move.")
        case reasons.AllEqual():
            return _("It makes little difference what you play here.")
        case reasons.MakesSur():
            return _("One of your cards can empty the table.")
        case reasons.Foreseen() | reasons.LosesTie():
            return _("The unseen cards are the other hand. Plan to the last capture.")
        case reasons.SetsUpCapture():
            return _("Think a turn ahead: can one of your cards set up a capture for another?")
        case reasons.SpendsJack() | reasons.WastesJack():
            return _("Your jack can wait.")
        case reasons.Awaits() | reasons.KeepsCard():
            return _("Think a turn ahead: which card is worth keeping in your hand?")
        case reasons.TakesPoints():
            return _("There are points to bank now. Look for the scoring cards.")
        case reasons.TakesClubs() | reasons.WinsClubsRace():
            return _("Think of the clubs race: you can bank a club.")
        case reasons.LeavesNoSafeCard():
            return _("Keep a safe card for your next turn, so as not to give a sur then.")
        case reasons.SetsUpSur() | Reason(part=Part.OWN_SURS) if not _is_a_threat(cause):
            return _("Think a turn ahead: which move could bring you a sur?")
        case Reason(part=Part.CLUBS):
            return _("Think of the clubs: which move leaves them the fewest?")
        case Reason(part=Part.CARD_POINTS):
            return _("Think of the scoring cards: which move leaves them the fewest?")
    return _("Think of what you leave on the table: which move risks a sur the least?")


def _is_a_threat(cause: Reason) -> bool:
    """Where surs cancel, one of theirs can show as a loss of one's own."""
    return isinstance(cause, reasons.LeavesSur)
