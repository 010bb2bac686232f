"""The first hand: a scripted round, and what its teacher makes of the cards that are tapped."""

from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.moves import Move, refusal
from game.rules.view import View
from game.serving.pages import go_to, personal_page
from game.serving.requests import SiteRequest
from game.table.picking import Pick, read_as_tapped
from game.table.pictures import TablePicture
from game.table.scene import Scene
from game.table.seats import Seat
from game.wording.moves import why_legal, why_refused
from game.wording.reading.text import read_number
from game.wording.sentences import paragraph
from tutorial.guided import corrections
from tutorial.guided.modes import Guided
from tutorial.guided.script import script
from tutorial.lessons.other_moves import steer
from tutorial.lessons.progress import Course


class FirstHand(Guided):
    url_name = "guided:first_round"
    title = gettext_lazy("The first hand")

    def read(self, form: QueryDict, view: View) -> Pick:
        step, pick = script().steps_for(view)[-1], read_as_tapped(form, view)
        if (picked := pick.move) is None:
            return pick
        asked = step.play
        if asked and picked.card != asked.card:
            return steer(view, picked, asked, picks_all=False)
        if asked and step.picks_for_you and not picked.taken:
            return Pick(asked)
        if picked not in view.legal_moves():
            return _refusal(picked, asked or corrections.nearest_legal(picked, view.board), view)
        return steer(view, picked, asked) if asked and picked != asked else pick

    def play(self, move: Move, form: QueryDict, seat: Seat) -> None:
        if reply := script().steps_for(seat.view())[-1].reply:
            seat.advance_to(seat.state.play_all([move, reply]))
        else:
            seat.play(move)

    def page(
        self, request: SiteRequest, seat: Seat, pick: Pick | None = None, **context: Any
    ) -> HttpResponse:
        here = seat.get_absolute_url()
        if not seat.state.is_over:
            return self.step_page(request, seat.view(), pick, here=here, **context)
        if request.method == "POST":
            return go_to(request, here)
        context = {
            "rule": script().steps[-1].text(seat.state.board.rules),
            "scene": Scene(seat.view()),
            "course": Course.of(request),
        }
        return personal_page(request, "guided/first_count.html", context)

    def step_page(
        self, request: SiteRequest, view: View, pick: Pick | None = None, **context: Any
    ) -> HttpResponse:
        """`?read=1` has read one of this turn's steps. Whoever picked cards has read them all."""
        steps = script().steps_for(view)
        last = len(steps) - 1
        read = last if pick else min(read_number(request.GET.get("read", "")) or 0, last)
        step, pick = steps[read], pick or Pick()
        picture = TablePicture.of(
            Scene(view),
            replace(pick, marked=pick.marked or step.mark),
            is_picking=step.moves > 0,
            guidance=step.text(view.board.rules),
            by_hand=True,
        )
        # Reading on makes no move, so there is none to act out.
        context["acts_out"] = context.get("acts_out") and request.method == "POST"
        return self.table_page(request, picture, step=step, read=read, **context)


def _refusal(picked: Move, right: Move, view: View) -> Pick:
    reason = refusal(picked, view.board.table)
    fault = why_refused(reason, picked) if reason and picked.taken else None
    tap = _("Tap what it takes too.") if right.taken and not picked.taken else None
    message = paragraph(fault, why_legal(right), tap)
    return Pick(message=message, selected=(str(picked.card),), marked=right.cards)
