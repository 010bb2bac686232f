"""Who can play in the arena: a level, a baseline or a command."""

import os
import shlex
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from random import Random
from typing import NamedTuple

from game.arena import greedy
from game.arena.errors import ArenaError
from game.arena.outside_engine import OutsideEngine
from game.bots import LEVELS, Bot
from game.rules.moves import Move
from game.rules.ruleset import Rules
from game.rules.view import View


def _plain_search(view: View, rng: Random) -> Move:
    # Imported here so that other commands start without NumPy.
    from game.arena import plain_search

    return plain_search.choose(view, rng)


PLAIN_SEARCH = "plain-search"
BUILT_IN: dict[str, Bot] = {**LEVELS, "greedy": greedy.choose, PLAIN_SEARCH: _plain_search}


class Contestant(NamedTuple):
    name: str
    choose: Bot
    clock: Callable[[], float]


def check_side(name: str, rules: Rules) -> None:
    if name == PLAIN_SEARCH and rules.players != 2:
        raise ArenaError(f"{PLAIN_SEARCH} plays only with two players")
    if name not in BUILT_IN and not ((command := _words(name)) and shutil.which(command[0])):
        raise ArenaError(f"{name!r} is neither a command nor one of {', '.join(BUILT_IN)}")


@contextmanager
def seated(name: str, level: str, patience: float) -> Iterator[Contestant]:
    if name in BUILT_IN:
        yield Contestant(name, BUILT_IN[name], time.process_time)
        return
    with closing(OutsideEngine(_words(name), level, patience)) as engine:
        yield Contestant(name, engine.choose, time.perf_counter)


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command, posix=os.name == "posix")
    except ValueError as error:
        raise ArenaError(f"cannot read the command {command!r}: {error}") from error
