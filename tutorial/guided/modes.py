"""What the rounds that have a teacher share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpResponse

from game.serving.pages import personal_page
from game.serving.requests import SiteRequest, is_sent_by_script
from game.table.models import Player
from game.table.modes import Mode
from game.table.pictures import TablePicture
from game.table.sitters import Sitter, usual_sitter


class Guided(Mode):
    buttons = frozenset()
    is_guided = True

    def around(self, players: Sequence[Player], *, with_names: bool = True) -> list[Sitter]:
        return [usual_sitter(steps) for steps in range(len(players))]

    def table_page(
        self, request: SiteRequest, picture: TablePicture, status: int = 200, **context: Any
    ) -> HttpResponse:
        scene = picture.scene
        picture = replace(picture, lines=scene.latest, is_swapped_in=is_sent_by_script(request))
        context |= {"title": self.title, "picture": picture, "scene": scene}
        return personal_page(request, "guided/table.html", context, fragment="table", status=status)
