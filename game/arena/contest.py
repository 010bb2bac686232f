"""Plays many decks on several cores."""

import multiprocessing
import signal
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import NamedTuple, cast

from game.arena.duplicate import DeckResult, Duplicate
from game.arena.errors import ArenaError
from game.arena.sides import seated
from game.rules.ruleset import Rules


class Contest(NamedTuple):
    """All that decides the result of each deck."""

    a: str
    b: str
    rules: Rules
    seed: int
    level: str  # What a command is asked to play as.
    matches: bool = False


def play_decks(
    contest: Contest, decks: Sequence[int], jobs: int, patience: float
) -> Generator[DeckResult, None, None]:
    """Each deck's result, in the order that they finish."""
    context = multiprocessing.get_context("spawn")
    workers = {}
    try:
        for job in range(min(jobs, len(decks))):
            receiver, sender = context.Pipe(duplex=False)
            task = (contest, decks[job::jobs], patience, sender)
            worker = context.Process(target=_play_in_worker, args=task)
            worker.start()
            sender.close()
            workers[receiver] = worker
        busy = list(workers)
        while busy:
            for receiver in cast("list[Connection]", wait(busy)):
                if (result := _receive(receiver)) is None:
                    busy.remove(receiver)
                else:
                    yield result
    finally:
        for receiver, worker in workers.items():
            receiver.close()
            worker.join()


def _receive(receiver: Connection) -> DeckResult | None:
    try:
        message: DeckResult | ArenaError | None = receiver.recv()
    except EOFError:
        raise ArenaError("a worker stopped before its decks were played") from None
    if isinstance(message, ArenaError):
        raise message
    return message


def _play_in_worker(
    contest: Contest, decks: Sequence[int], patience: float, sender: Connection
) -> None:
    # On Ctrl-C the parent closes the pipe, which ends this worker and its engines in good order.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(BrokenPipeError):
        try:
            with (
                seated(contest.a, contest.level, patience) as a,
                seated(contest.b, contest.level, patience) as b,
            ):
                for deck in decks:
                    duplicate = Duplicate(a, b, contest.rules, contest.seed, deck)
                    sender.send(duplicate.play(matches=contest.matches))
        except ArenaError as error:
            sender.send(error)
        else:
            sender.send(None)
