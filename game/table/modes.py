"""The ways of playing. Each says what it permits, who sees what, and what it makes of a move.

One loop, `views.playing.take_turn`, serves them all. The setting `TABLE_MODES` lists them.
"""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext_lazy

from game.rules.moves import Move
from game.rules.view import View
from game.serving.requests import SiteRequest
from game.table import advice
from game.table.models import Player
from game.table.picking import Pick, read_pick
from game.table.pictures import TablePicture
from game.table.point_of_view import PointOfView
from game.table.seats import Seat
from game.table.sitters import Sitter, as_the_reader, strangers_around, usual_sitter
from game.table.views.page import table_page

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Mode:
    """One person against bots. Every other way of playing says how it differs from this."""

    url_name: ClassVar[str] = "table:game"
    #: In a list of games, beside the players' names.
    title: ClassVar["StrOrPromise | None"] = None
    #: What its move form takes besides a move.
    buttons: ClassVar[Set[str]] = {"hint", "undo"}
    #: Several people play, so each has a name, and nobody undoes a move alone.
    is_among_people: ClassVar[bool] = False
    #: Each plays on a screen of their own, which is kept up to date, and may be away.
    is_live: ClassVar[bool] = False
    #: They share one screen, so nobody is "You", and no hand is the reader's to keep.
    is_impersonal: ClassVar[bool] = False
    #: Otherwise nothing tells who chose its moves or when, and no round follows it.
    is_played_here: ClassVar[bool] = True
    #: It is a lesson, which cannot be resigned.
    is_guided: ClassVar[bool] = False

    def sitters(self, seat: PointOfView, *, with_names: bool = True) -> dict[int, Sitter]:
        """By seat."""
        players, own = seat.players, seat.number
        around = self.around(players[own:] + players[:own], with_names=with_names)
        return {(own + steps) % len(players): each for steps, each in enumerate(around)}

    def around(self, players: Sequence[Player], *, with_names: bool = True) -> list[Sitter]:
        """How the players are shown. The reader comes first, and the others in order of play."""
        reader, *bots = players
        others = (usual_sitter(steps, bot.level) for steps, bot in enumerate(bots, 1))
        return [as_the_reader(reader, with_name=with_names), *others]

    def remarking_level(self, seat: PointOfView) -> str | None:
        """The level whose character makes remarks at this table, if one does."""
        if self.is_among_people or self.is_guided:
            return None
        return next((player.level for player in seat.players if player.is_bot), None)

    def who_may_resign(self, seat: PointOfView) -> list[Player]:
        """Those to choose from, unless it can only be the reader."""
        return []

    def read(self, form: QueryDict, view: View) -> Pick:
        """The move that a form picks, or why it picks none. It stores nothing."""
        return read_pick(form, view)

    def judge(self, form: QueryDict, seat: Seat) -> Pick:
        """The move to play now, or what to say instead."""
        pick = self.read(form, seat.view())
        if pick.move and seat.player.tutor and form.get("warned") != str(pick.move):
            warning = advice.warning(seat.view(), pick.move)
            return replace(warning, warned=pick.move) if warning else pick
        return pick

    def play(self, move: Move, form: QueryDict, seat: Seat) -> None:
        seat.play(move)

    def page(
        self, request: SiteRequest, seat: Seat, pick: Pick | None = None, **context: Any
    ) -> HttpResponse:
        """The seat's page. `context` may hold its `status`, and whether it `acts_out` the moves."""
        return table_page(request, seat, pick, **context)

    def on_the_page(
        self, request: SiteRequest, seat: Seat, picture: TablePicture
    ) -> dict[str, Any]:
        """What it adds to the usual page's context, or puts in the place of the usual."""
        return {}


class FromARecord(Mode):
    title = gettext_lazy("Loaded from a record")
    is_played_here = False

    def around(self, players: Sequence[Player], *, with_names: bool = True) -> list[Sitter]:
        return [usual_sitter(0), *strangers_around(0, players[0].match.rules).values()]
