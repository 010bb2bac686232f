"""A round in which the learner captures, calls surs and counts, and each slip is noted."""

from game.rules.board import Board
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import MOVES_IN_A_ROUND
from game.serving.locks import writing_for
from game.table.seats import Seat
from tutorial.exercises.progress.table_slips import keep_slip
from tutorial.guided import corrections
from tutorial.guided.corrections import Correction
from tutorial.guided.models import Claim

#: The opponent's last card is stored only with the count. Until then the round is open, so no
#: list, review or export can tell the score.
COUNTING_TURN = MOVES_IN_A_ROUND - 1


def note_capture(seat: Seat, refused: Move) -> None:
    _note(seat, Claim.About.CAPTURE, str(refused), seat.state.board)


def play(seat: Seat, move: Move, *, calls_sur: bool) -> None:
    board = seat.state.board
    if calls_sur != bool(board.sur_for(move)):
        about = Claim.About.FALSE_SUR if calls_sur else Claim.About.MISSED_SUR
        _note(seat, about, str(move), board)
    if seat.turn + 1 == COUNTING_TURN:
        seat.advance_to(seat.state.play(move))
    else:
        seat.play(move)


def played_out(seat: Seat) -> Round:
    """The end of a round that waits for its count."""
    return seat.state.play(seat.state.legal_moves()[0])


def count(seat: Seat, counted: int) -> None:
    end = played_out(seat)
    _note(seat, Claim.About.COUNT, str(counted), end.board)
    seat.advance_to(end)


def slips(seat: Seat) -> list[Correction]:
    """The latest first, since the count has not been answered yet."""
    found = (corrections.of_claim(claim, seat.state.board) for claim in seat.part.claims.reverse())
    return [each for each in found if each]


def latest_slip(seat: Seat) -> Correction | None:
    """A capture that is still to be put right, or else the call that went with the last move."""
    claim = seat.part.claims.exclude(about=Claim.About.COUNT).last()
    if claim is None:
        return None
    due = seat.turn if claim.about == Claim.About.CAPTURE else seat.last_own_turn
    return corrections.of_claim(claim, seat.state.board) if claim.turn == due else None


def latest_sur(seat: Seat) -> int:
    turn = seat.last_own_turn
    return 0 if turn is None else seat.state.board.history[turn].sur


def _note(seat: Seat, about: Claim.About, said: str, board: Board) -> None:
    """Only the first claim of a sort counts in a turn, however often it is sent."""
    with writing_for(seat.learner):
        claim, is_new = seat.part.claims.get_or_create(
            turn=seat.turn, about=about, defaults={"said": said}
        )
        slip = corrections.of_claim(claim, board) if is_new else None
        # A few false calls make no question, such as one on a card that takes nothing.
        if slip and slip.task.flaw() is None:
            keep_slip(seat.learner, slip.task, slip.verdict)
