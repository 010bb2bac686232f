"""Players that choose a move from what their seat can see."""

import os
from collections.abc import Callable
from random import Random

from game.bots import beginner, casual, expert, strong
from game.rules.moves import Move
from game.rules.view import View

# NumPy's matrix library reads these when it loads. The matrices are small, so more threads would
# only cost each web worker memory.
for _variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_variable, "1")

Bot = Callable[[View, Random], Move]

LEVELS: dict[str, Bot] = {
    "beginner": beginner.choose,
    "casual": casual.choose,
    "strong": strong.choose,
    "expert": expert.choose,
}
