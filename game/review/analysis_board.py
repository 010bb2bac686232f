"""What the analysis board says of a position: what it made up, and whether it may help at all."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from game.bots.sight import unseen_cards
from game.review.forms import RecollectionForm
from game.rules.cards import CLUBS, NO_CARDS, Cards
from game.rules.scoring import POINT_CARDS
from game.rules.view import View
from game.serving.errors import TryLater
from game.serving.pages import STALE
from game.table.models import Participation
from game.table.scene import Scene
from game.table.seats import Seat
from game.wording.names import place_name
from game.wording.rulesets import players_name, rules_name
from game.wording.sentences import say

#: Of a learner's rounds with friends, how many are looked at, from the one that moved last.
MOST_ROUNDS = 5


def assumptions(form: RecollectionForm, scene: Scene) -> Iterator[str]:
    told, view, board = form.recollection(), scene.view, scene.board
    if suits := form.guessed_suits:
        yield say(_("Where you named no suit, we chose: {cards}."), cards=suits)
    if told.deal is None:
        yield say(_("It is deal {deal} of {deals}."), deal=board.deal, deals=board.rules.deals)
    if told.seat is None:
        yield say(_("In each deal you play {place}."), place=place_name(view.seat))
    recalls_surs = any(side.surs is not None for side in told.sides)
    recalls_scores = any(side.score_before is not None for side in told.sides)
    for steps, recalled in enumerate(told.sides):
        side = board.rules.side_of(view.seat + steps)
        if (pile := board.piles[side]) != recalled.taken:
            yield say(
                _("{name}: a pile of {count} cards. Clubs: {clubs}. Cards that score: {prizes}."),
                name=scene.side_name(side),
                count=len(pile),
                clubs=len(pile & CLUBS),
                prizes=pile & POINT_CARDS or _("none"),
            )
        if recalls_surs and recalled.surs is None:
            yield say(_("{name}: no sur so far."), name=scene.side_name(side))
        if recalls_scores and recalled.score_before is None:
            yield say(_("{name}: no points from earlier rounds."), name=scene.side_name(side))
    if not recalls_surs and any(board.piles):
        yield _("Nobody has made a sur yet.")
    if board.rules.target and not recalls_scores:
        yield _("It is the first round of the match.")
    if board.is_last_deal and told.last_capturer is None and board.last_capturer is not None:
        yield say(_("The last capture so far: {name}."), name=scene.side_name(board.last_capturer))
    if hidden := guessed_last_cards(form, view):
        yield say(_("Still to be played: {cards}. In a last deal that matters most."), cards=hidden)
    yield f"{players_name(board.rules)}. {rules_name(board.rules)}."


def guessed_last_cards(form: RecollectionForm, view: View) -> Cards:
    """The coach speaks of these as known, since a last deal hides nothing from one who counts."""
    to_come = form.recollection().to_come
    return unseen_cards(view) - to_come if view.board.is_last_deal else NO_CARDS


def refuse_if_in_play(learner: int | None, view: View) -> None:
    """By ranks, since the board chooses any suit that is left out."""
    parts = Participation.objects.of(learner).by_link().going_on().unfinished()
    unaided = parts.filter(round__match__allows_help=False).select_related("round__match", "player")
    latest = unaided.order_by("-round__match__last_moved")[:MOST_ROUNDS]
    if any(_ranks(Seat(part).view()) == _ranks(view) for part in latest):
        refusal = _(
            "You hold these cards in a game with friends that has no hints. "
            "Play your move first; the review will show the best one."
        )
        raise TryLater(refusal, STALE)


def _ranks(view: View) -> list[list[int]]:
    return [sorted(card.rank for card in cards) for cards in (view.hand, view.board.table)]
