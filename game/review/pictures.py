"""The small table of a review, and what its players are called where there is no game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.drawing.pictures import Picture
from game.rules.board import Board
from game.rules.cards import Card
from game.rules.ruleset import Rules
from game.rules.view import View
from game.table.scene import Scene
from game.table.sitters import PileCount, strangers_around


class NamedCount(NamedTuple):
    name: str
    pile: PileCount
    #: In the match, before this round.
    score_before: int


@dataclass(frozen=True, kw_only=True)
class SmallPicture(Picture):
    template = "review/_board.html"

    #: From the reader's side on.
    counts: list[NamedCount]
    #: Any board of the deal that it shows.
    deal_of: Board
    #: In place of the hand: each card with its mark, and where it leads.
    hand_links: Sequence[tuple[Card, str, str]] = ()

    @property
    def is_packed(self) -> bool:
        """Smaller cards save a row: a third, or a second that only an arriving card brings."""
        return len(self.table) > 10 or (self.played is not None and len(self.table) == 6)

    @staticmethod
    def of(scene: Scene) -> "SmallPicture":
        board, hand = scene.board, scene.view.hand
        counts = counts_on(board, scene)
        return SmallPicture(table=as_laid(board), hand=hand, counts=counts, deal_of=board)


def counts_on(board: Board, scene: Scene) -> list[NamedCount]:
    sides = (board.rules.side_of(scene.view.seat + step) for step in range(board.rules.sides))
    return [
        NamedCount(scene.side_name(side), PileCount.of(board, side), board.scores_before[side])
        for side in sides
    ]


def as_laid(board: Board) -> list[Card]:
    """The table's cards, oldest first, so that they keep their order from move to move."""
    laid = (*board.opening, *(turn.move.card for turn in board.history))
    return [card for card in laid if card in board.table]


def unnamed_scene(view: View) -> Scene:
    return Scene(view, strangers_around(view.seat, view.board.rules))


def side_names(rules: Rules) -> list[str]:
    """From the reader's side on."""
    if rules.partners:
        return [_("Your team"), _("The other team")]
    return [_("You"), *(each.name for each in strangers_around(0, rules).values())]
