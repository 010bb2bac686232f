"""Runs the same rising load on this checkout and on others, each on a throwaway site.

Times are 95th percentiles. A step holds when that of all replies is under 500 ms, and 99 in 100
requests are served.
"""

import argparse
import os
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tutorial.bench.process import SERVE, running

HERE = Path(__file__).parent


def measure(python, given):
    serve = [python, *SERVE[1:], "--workers", str(given.workers)]
    with TemporaryDirectory() as data, Path(data, "log").open("w+") as log:
        with running(Path(data), serve, log=log) as server:
            locust = ["uvx", "locust", "-f", f"{HERE / 'locustfile.py'},{HERE / 'steps.py'}"]
            locust += ["-H", server.url, "--headless", "--only-summary", "--loglevel=ERROR"]
            locust += given.only
            steps = {"LOAD_STEPS": given.steps, "LOAD_SECONDS": str(given.seconds)}
            done = subprocess.run(locust, env=os.environ | steps, capture_output=True, text=True)
        print(done.stdout or done.stderr, end="")
        if done.stdout and "Traceback" in done.stderr:
            print("Some simulated learners broke down:", done.stderr[-2000:], sep="\n")
        log.seek(0)
        print(f"Lock failures in its log: {log.read().count('database is locked')}\n", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("others", nargs="*", type=Path, help="checkouts, each with its .venv")
    parser.add_argument("--steps", default="300,450,600,800,1000,1400,2000", help="learners")
    parser.add_argument("--seconds", type=int, default=16, help="of each step; more than 5")
    parser.add_argument(
        "--only",
        type=lambda kinds: kinds.split(","),
        default=[],
        help="kinds of learner, such as Reader,Solver,Player for a checkout that has no others",
    )
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    others = {str(each): each.absolute() / ".venv/bin/python" for each in given.others}
    for name, python in ({"This checkout": sys.executable} | others).items():
        print(name, flush=True)
        measure(python, given)


main()
