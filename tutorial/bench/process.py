"""Running the real server as a child process."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import psutil

SITE_VARIABLES = ("CHAHARBARG_", "DATABASE_URL")
SERVE = (sys.executable, "-m", "tutorial", "serve", "--port", "0")


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[str]

    def processes(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def processor_time(self) -> float:
        """It ticks a hundred times a second, so only a mean of many requests says anything."""
        return sum(sum(each.cpu_times()[:2]) for each in self.processes())


@contextmanager
def running(
    data: Path,
    command: Sequence[str] = SERVE,
    environment: Mapping[str, str] | None = None,
    log: IO[str] | None = None,
) -> Iterator[Server]:
    # Whatever site this machine is set up to run, the child must not touch it.
    env = {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)}
    env |= {"CHAHARBARG_DATA": str(data), "CHAHARBARG_PHONE": "0", **(environment or {})}
    with subprocess.Popen(
        command, env=env, cwd=data, stdout=subprocess.PIPE, stderr=log, text=True
    ) as process:
        try:
            announced = re.search(r"http://\S+:\d+", next(process.stdout or iter(()), ""))
            if announced is None:
                raise RuntimeError("the server did not start")
            yield Server(announced[0], process)
        finally:
            process.terminate()
