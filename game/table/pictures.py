"""The board as a player sits at it, with the seats around it and the latest words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from game.drawing.pictures import Picking, Picture, Row
from game.table.picking import Pick
from game.table.remarks import Remark
from game.table.scene import Scene


@dataclass(frozen=True, kw_only=True)
class TablePicture(Picture):
    template = "table/_board.html"

    scene: Scene
    #: Its message takes the place of the `lines`.
    pick: Pick = field(default_factory=Pick)
    #: They tell the latest moves.
    lines: Sequence[str] = ()
    #: A line above the hand.
    guidance: str = ""
    remark: Remark | None = None
    #: Leaves out the legal moves, so that only Confirm sends.
    by_hand: bool = False
    shows_unseen: bool = False
    #: The cards of a capture that was just made, where they lay, to be seen leaving.
    leaving: Row = ()
    #: It takes another board's place on a page, so its first cards are not dealt out again.
    is_swapped_in: bool = False

    @classmethod
    def of(cls, scene: Scene, pick: Pick | None, *, is_picking: bool, **options: Any) -> Self:
        pick = pick or Pick()
        return cls(
            table=scene.places,
            hand=scene.hand,
            noted=pick.marked or scene.just_laid,
            picking=Picking(pick.selected) if is_picking else None,
            scene=scene,
            pick=pick,
            **options,
        )

    @property
    def has_long_talk(self) -> bool:
        return bool(self.pick.message or self.guidance)

    def context(self) -> dict[str, Any]:
        return {"picture": self, "scene": self.scene, "board": self.scene.board, "pick": self.pick}
