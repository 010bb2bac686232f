"""A table by link, as someone who has no seat at it sees it."""

from dataclasses import dataclass, replace
from typing import Any

from game.friends.modes import ByLink
from game.rules.cards import NO_CARDS
from game.rules.view import View
from game.table.ending import why_cut_short
from game.table.match_sheet import MatchSheet
from game.table.models import Participation
from game.table.modes import Mode
from game.table.pictures import TablePicture
from game.table.point_of_view import PointOfView
from game.table.scene import Scene
from game.table.seats import Seat


class Watched(ByLink):
    is_impersonal = True


class Watcher(PointOfView):
    """They stand behind one of the seats, and see no more of its hand than of the others."""

    @property
    def mode(self) -> Mode:
        return Watched()

    def view(self) -> View:
        return replace(super().view(), hand=NO_CARDS)


@dataclass(frozen=True, kw_only=True)
class WatchedPicture(TablePicture):
    template = "friends/_watched.html"


def watching(part: Participation) -> dict[str, Any]:
    """What a page needs to show this round from behind this person."""
    seat = Seat(part)
    watcher = Watcher(seat.round, seat.state, seat.choosers, seat.players, seat.number)
    scene = Scene.at(watcher)
    board = scene.board
    latest = [scene.told(turn) for turn in range(board.turn)[-board.rules.players :]]
    return {
        "match": watcher.match,
        "players": watcher.players,
        "scene": scene,
        "picture": WatchedPicture(
            table=scene.places, noted=scene.just_laid, scene=scene, lines=latest, is_swapped_in=True
        ),
        "is_finished": watcher.is_finished,
        "why_cut_short": why_cut_short(watcher),
        "sheet": MatchSheet.up_to(watcher, scene.sides_from_own),
    }
