"""The end of a round in words."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.rules.ranking import Criterion, Tie
from game.rules.scoring import MOST_CLUBS, clubs_winner
from game.wording.numbers import points
from game.wording.sentences import say


def why_clubs(counts: Sequence[int], names: Sequence[str]) -> SafeString:
    winner = clubs_winner(counts)
    if winner is None:
        return say(
            _("There is a tie for the most clubs and for the fewest, so nobody gets the bonus.")
        )
    if counts[winner] == max(counts):
        sentence = _("{name} took the most clubs, and got {points}.")
    else:
        sentence = _(
            "There is a tie for the most clubs, so the {points} go to whoever has the "
            "fewest: {name}."
        )
    return say(sentence, points=points(MOST_CLUBS), name=names[winner])


def why_ahead(tie: Tie, names: Sequence[str]) -> SafeString:
    sentence = {
        Criterion.CARDS: _(
            "{ahead} and {behind} have equal totals, so whoever captured more cards is ahead: "
            "{ahead}."
        ),
        Criterion.SURS: _(
            "{ahead} and {behind} have equal totals and cards, so whoever has more sur points "
            "is ahead: {ahead}."
        ),
        Criterion.LAST_CAPTURE: _(
            "{ahead} and {behind} have equal totals, cards and surs, so whoever made the last "
            "capture is ahead: {ahead}."
        ),
        Criterion.SEAT: _(
            "{ahead} and {behind} are equal in everything, so the earlier seat is ahead: {ahead}."
        ),
    }[tie.broken_by]
    return say(sentence, ahead=names[tie.ahead], behind=names[tie.behind])
