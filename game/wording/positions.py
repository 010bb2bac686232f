"""Why no game can reach a position."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.rules.positions import ImpossiblePosition, PositionFlaw
from game.wording.sentences import say

#: The rules count these from 0, and people from 1.
_NUMBERED = ("side", "seat")


def why_impossible(error: ImpossiblePosition) -> SafeString:
    facts = {
        name: fact + 1 if name in _NUMBERED and isinstance(fact, int) else fact
        for name, fact in error.facts.items()
    }
    return say(_sentence(error.flaw), **facts)


def _sentence(flaw: PositionFlaw) -> str:
    return {
        PositionFlaw.SIDES: _("Each of the {sides} sides needs its own score, pile and surs."),
        PositionFlaw.CARD_TWICE: _("Named twice: {cards}."),
        PositionFlaw.CARDS_SEEN: _(
            "In mid-round the table and the piles hold from 4 to 51 cards, and here are {count}."
        ),
        PositionFlaw.TABLE: _(
            "These cannot all lie on the table, because one would have taken others as it was "
            "played: {cards}."
        ),
        PositionFlaw.PILE: _("No captures make the pile of side {side}: {cards}."),
        PositionFlaw.PILE_TOO_SOON: _(
            "Side {side} has not had enough turns to take all of these: {cards}."
        ),
        PositionFlaw.SUR_POINTS: _("Side {side} cannot have {points} points from surs here."),
        PositionFlaw.SURS_UNCANCELLED: _(
            "Under these rules surs cancel, so only one side can have any."
        ),
        PositionFlaw.LAST_CAPTURER: _("Who captured last does not fit the piles and the table."),
        PositionFlaw.NO_SUCH_SEAT: _("This table has no player {seat}."),
        PositionFlaw.HAND_SIZE: _("At this turn the hand should have {due} cards, not {held}."),
    }[flaw]
