"""Players that choose a move from what their seat can see."""

from collections.abc import Callable
from random import Random

from game.bots import beginner, casual
from game.rules.board import View
from game.rules.moves import Move

Bot = Callable[[View, Random], Move]

LEVELS: dict[str, Bot] = {"beginner": beginner.choose, "casual": casual.choose}
