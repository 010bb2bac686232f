"""What `{% board picture %}` draws: a table and a hand, with their marks or as a form."""

from collections.abc import Collection, Container
from dataclasses import dataclass
from typing import Any, ClassVar

from django.utils.safestring import SafeString

from game.drawing import rows
from game.rules.cards import NO_CARDS, Card

#: None is a place that is left empty.
Row = Collection[Card | None]


@dataclass(frozen=True)
class Picking:
    """The cards are a form's inputs, under these names. A row with no name cannot be picked."""

    #: In notation.
    picked: Container[str] = ()
    hand: str | None = "card"
    table: str | None = "take"


@dataclass(frozen=True, kw_only=True)
class Picture:
    """The plain layout of questions and examples. A subclass adds what stands around the cards."""

    template: ClassVar[str] = "drawing/board.html"

    table: Row
    hand: Row = ()
    #: One card that is being played, apart from any hand.
    played: Card | None = None
    #: Where it is known. A number stands for so many cards face down.
    other_hand: Row | int | None = None
    taken: Container[Card] = NO_CARDS
    wrong: Container[Card] = NO_CARDS
    noted: Container[Card] = NO_CARDS
    picking: Picking | None = None

    def context(self) -> dict[str, Any]:
        return {"picture": self}

    @property
    def picks_a_move(self) -> bool:
        return bool(self.picking and self.picking.hand and self.picking.table)

    @property
    def hides_other_hand(self) -> bool:
        return isinstance(self.other_hand, int)

    @property
    def table_row(self) -> SafeString:
        return self._row(self.table, self.picking.table if self.picking else None, "checkbox")

    @property
    def hand_row(self) -> SafeString:
        return self._row(self.hand, self.picking.hand if self.picking else None, "radio")

    def _row(self, cards: Row, field: str | None, input_type: str) -> SafeString:
        marks = {"taken": self.taken, "wrong": self.wrong, "noted": self.noted}
        if self.picking and field:
            return rows.pickable(cards, field, self.picking.picked, input_type, **marks)
        return rows.cards(cards, **marks)
