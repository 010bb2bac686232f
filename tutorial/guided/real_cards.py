"""A round in which the learner captures, calls surs and counts, and each slip is noted."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.board import Board
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import MOVES_IN_A_ROUND
from game.rules.view import View
from game.serving.pages import go_to, personal_page
from game.serving.requests import SiteRequest
from game.table.picking import Pick, read_as_tapped
from game.table.pictures import TablePicture
from game.table.scene import Scene
from game.table.seats import Seat
from game.wording.numbers import points
from game.wording.sentences import paragraph, say
from tutorial.exercises.exercise import Exercise, Flow
from tutorial.exercises.kinds.kind import Difficulty
from tutorial.exercises.kinds.score import PileScore
from tutorial.exercises.models import ExerciseAttempt
from tutorial.exercises.progress.scoring import note_unasked
from tutorial.guided import corrections
from tutorial.guided.corrections import About, Claim, Correction, claims_at
from tutorial.guided.modes import Guided
from tutorial.questions.models import Source

#: The opponent's last card is stored only with the count. Until then the round is open, so no
#: list, review or export can tell the score.
COUNTING_TURN = MOVES_IN_A_ROUND - 1


class RealCards(Guided):
    url_name = "guided:real_round"
    title = gettext_lazy("No-help game")

    def read(self, form: QueryDict, view: View) -> Pick:
        return read_as_tapped(form, view)

    def judge(self, form: QueryDict, seat: Seat) -> Pick:
        pick = self.read(form, seat.view())
        if pick.move is None or pick.move in seat.view().legal_moves():
            return pick
        _note(seat, About.CAPTURE, str(pick.move), seat.state.board)
        slip = corrections.of_capture(pick.move, seat.state.board)
        return Pick(message=slip.told, marked=slip.marked)

    def play(self, move: Move, form: QueryDict, seat: Seat) -> None:
        board, calls_sur = seat.state.board, "sur" in form
        if calls_sur != bool(board.sur_for(move)):
            about = About.FALSE_SUR if calls_sur else About.MISSED_SUR
            _note(seat, about, str(move), board)
        if seat.turn + 1 == COUNTING_TURN:
            seat.advance_to(seat.state.play(move))
        else:
            seat.play(move)

    def page(
        self, request: SiteRequest, seat: Seat, pick: Pick | None = None, **context: Any
    ) -> HttpResponse:
        here = seat.get_absolute_url()
        if seat.turn < COUNTING_TURN:
            scene = Scene(seat.view(), unaided=True)
            picture = TablePicture.of(scene, pick or _remark(seat, scene), is_picking=True)
            return self.table_page(request, picture, here=here, **context)
        if request.method == "POST":
            return go_to(request, here)
        return _verdict_page(request, seat) if seat.state.is_over else count_page(request, seat)


def count_page(request: SiteRequest, seat: Seat, status: int = 200, **context: Any) -> HttpResponse:
    end = _played_out(seat)
    context |= {
        "game_id": seat.round.id,
        "scene": Scene(end.view(seat.number), unaided=True),
        "task": corrections.own_pile(end.board),
        "slip": _latest_slip(seat),
    }
    return personal_page(request, "guided/real_count.html", context, status=status)


def _verdict_page(request: SiteRequest, seat: Seat) -> HttpResponse:
    made = slips(seat)
    context = {
        "slips": made,
        "miscounted": any(isinstance(slip.task, PileScore) for slip in made),
        "to_practise": corrections.to_practise(made),
        "scene": Scene(seat.view()),
    }
    return personal_page(request, "guided/real_verdict.html", context)


def _remark(seat: Seat, scene: Scene) -> Pick:
    """A remark takes the log's place, so one on the last move also tells the reply to it."""
    slip, turn = _latest_slip(seat), seat.last_own_turn
    earned = 0 if turn is None else seat.state.board.history[turn].sur
    if slip and slip.marked:
        return Pick(message=slip.told, marked=slip.marked)
    if not slip and not earned:
        return Pick()
    told = slip.told if slip else say(_("Well called: {points}."), points=points(earned))
    return Pick(message=paragraph(told, scene.latest[-1]), is_proposal=not slip)


def _played_out(seat: Seat) -> Round:
    """The end of a round that waits for its count."""
    return seat.state.play(seat.state.legal_moves()[0])


def count(seat: Seat, counted: int) -> None:
    end = _played_out(seat)
    _note(seat, About.COUNT, str(counted), end.board)
    seat.advance_to(end)


def slips(seat: Seat) -> list[Correction]:
    """The latest first, since the count has not been answered yet."""
    found = (corrections.of_claim(claim, seat.state.board) for claim in claims_at(seat)[::-1])
    return [each for each in found if each]


def _latest_slip(seat: Seat) -> Correction | None:
    """A capture that is still to be put right, or else the call that went with the last move."""
    claim = next((each for each in claims_at(seat)[::-1] if each.about != About.COUNT), None)
    if claim is None:
        return None
    due = seat.turn if claim.about == About.CAPTURE else seat.last_own_turn
    return corrections.of_claim(claim, seat.state.board) if claim.turn == due else None


def _note(seat: Seat, about: About, said: str, board: Board) -> None:
    """Only the first claim of a sort counts in a turn. A slip comes back as an exercise."""
    claim = Claim(seat.turn, about, said)
    slip, asked = corrections.of_claim(claim, board), claim.question_id(seat.round.identity)
    attempt = ExerciseAttempt(
        learner_id=seat.learner, source=Source.REAL_CARDS, question_id=asked, answer=[said]
    )
    attempt.close(right=False)
    # A few false calls make no question, such as one on a card that takes nothing.
    if slip and slip.task.flaw() is None:
        attempt.exercise = Exercise(slip.task, Difficulty.EASY, Flow.MISTAKES, asked)
        attempt.slips = [each.slug for each in slip.verdict.slips]
        attempt.due_at = attempt.answered_at
    note_unasked(attempt)
