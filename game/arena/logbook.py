"""A file of results, a deck a line, from which a stopped contest goes on."""

import json
from pathlib import Path

from game.arena.contest import Contest
from game.arena.duplicate import DeckResult
from game.arena.errors import ArenaError


class Logbook:
    def __init__(self, path: Path, contest: Contest) -> None:
        self._path = path
        heading = contest._asdict() | {"rules": contest.rules.switches()}
        try:
            lines = path.read_text("utf-8").splitlines() if path.exists() else []
            if lines and Contest._field_defaults | json.loads(lines[0]) != heading:
                raise ArenaError(f"{path} is not the log of this contest")
            self.results = [_result(line) for line in lines[1:]]
        except OSError as error:
            raise ArenaError(f"cannot read {path}: {error.strerror}") from error
        except (ValueError, TypeError) as error:
            raise ArenaError(f"{path} is not an arena log, or is damaged") from error
        if not lines:
            self._append(heading)

    def add(self, result: DeckResult) -> None:
        self._append(result._asdict())

    def _append(self, entry: object) -> None:
        try:
            with self._path.open("a", encoding="utf-8") as log:
                log.write(json.dumps(entry) + "\n")
        except OSError as error:
            raise ArenaError(f"cannot write {self._path}: {error.strerror}") from error


def _result(line: str) -> DeckResult:
    deck, margin, wins, (by_a, by_b) = DeckResult(**json.loads(line))
    times = [float(time) for time in by_a], [float(time) for time in by_b]
    return DeckResult(int(deck), float(margin), float(wins), times)
