"""One module a kind, drawn by the template of its slug."""

from tutorial.exercises.kinds.all_captures import AllCaptures
from tutorial.exercises.kinds.best_move import BestMove
from tutorial.exercises.kinds.capture import Capture
from tutorial.exercises.kinds.clubs import Clubs
from tutorial.exercises.kinds.find_the_sur import FindTheSur
from tutorial.exercises.kinds.kind import AnyKind
from tutorial.exercises.kinds.safe_discard import SafeDiscard
from tutorial.exercises.kinds.score import PileScore
from tutorial.exercises.kinds.sur import Sur
from tutorial.exercises.kinds.winner import Winner

# In the order of the course.
RULES: list[AnyKind] = [Capture, AllCaptures, Sur, FindTheSur, PileScore, Clubs, Winner]
TACTICS: list[AnyKind] = [SafeDiscard, BestMove]

KINDS = {kind.slug: kind for kind in RULES + TACTICS}
SLIPS = {slip.slug: slip for kind in KINDS.values() for slip in kind.slips}
