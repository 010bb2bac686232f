"""A side that is another program, asked for its moves through the engine protocol."""

import json
import subprocess
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import IO, cast

from game.arena.errors import ArenaError
from game.rules.cards import spell
from game.rules.moves import Move
from game.rules.view import View

LONGEST_REPLY = 64 * 1024


class OutsideEngine:
    def __init__(self, command: list[str], level: str, patience: float) -> None:
        self._name, self._level, self._patience = " ".join(command), level, patience
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            raise ArenaError(f"cannot start {self._name!r}: {error.strerror}") from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies: SimpleQueue[bytes] = SimpleQueue()

    def choose(self, view: View, rng: Random) -> Move:
        board = view.board
        request = {
            "op": "choose",
            "level": self._level,
            "seed": rng.getrandbits(31),
            "rules": board.rules.switches(),
            "scores_before": board.scores_before,
            "opening": spell(board.opening),
            "moves": [str(turn.move) for turn in board.history],
            "hand": str(view.hand),
        }
        reply = self._ask(json.dumps(request))
        try:
            return Move.parse(json.loads(reply)["move"])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ArenaError(f"{self._name!r} gave no move: {reply[:200]!r}") from error

    def close(self) -> None:
        with suppress(OSError):
            self._requests.close()
        try:
            self._process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _ask(self, request: str) -> str:
        # Pipes have no time limit on every system, so a thread does the waiting.
        Thread(target=self._exchange, args=(request,), daemon=True).start()
        try:
            reply = self._replies.get(timeout=self._patience)
        except Empty:
            self._process.kill()
            raise ArenaError(f"{self._name!r} gave no reply in {self._patience:g} s") from None
        if not reply:
            raise ArenaError(f"{self._name!r} stopped without a reply")
        return reply.decode(errors="replace").strip()

    def _exchange(self, request: str) -> None:
        try:
            self._requests.write(request.encode() + b"\n")
            self._requests.flush()
            self._replies.put(cast(IO[bytes], self._process.stdout).readline(LONGEST_REPLY))
        except OSError:
            self._replies.put(b"")
