"""Finds how many learners this checkout holds at once, and others, each on a throwaway site.

A site holds them if 95% of its replies come within 500 ms, and no request is refused or fails.
Times are 95th percentiles.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
from collections import Counter, namedtuple
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from tutorial.bench.process import SERVE, running

#: The learners arrive evenly over this many seconds, which come before those that are counted.
ARRIVING = 20
#: The requests that have a column of their own.
COLUMNS = {
    "lesson": "Lesson",
    "home": "Home",
    "move": "Move",
    "friend's move": "Friend",
    "puzzle move": "Puzzle",
}
HEADINGS = ["Site", "Learners", "Served/s", "Processor", "Refused", "Failed", "All"]
HEADINGS += [*COLUMNS.values(), "Reviews opened", "Finished", "Median wait", "Holds"]

Reply = namedtuple("Reply", "at name status ms")


def load(python, learners, given):
    """Gives every reply, the wait for each review, and the server's seconds of processor time."""
    serve = [python, *SERVE[1:], "--workers", str(given.workers)]
    locust = ["uvx", "locust", "-f", Path(__file__).with_name("locustfile.py")]
    locust += ["--headless", "--only-summary", "--loglevel=ERROR", *given.only]
    locust += [f"-u{learners}", f"-r{learners / ARRIVING}", f"-t{ARRIVING + given.seconds}"]
    with TemporaryDirectory() as data, running(Path(data), serve, log=subprocess.DEVNULL) as server:
        results = Path(data, "results.json")
        before = server.processor_time()
        done = subprocess.run(
            [*locust, "-H", server.url],
            env=os.environ | {"LOAD_RESULTS": str(results)},
            capture_output=True,
            text=True,
        )
        if "Traceback" in done.stderr or not results.exists():
            sys.exit(f"The simulated learners broke down:\n{done.stderr[-2000:]}")
        spent = server.processor_time() - before
        replies, review_waits = json.loads(results.read_text())
        return [Reply(*each) for each in replies], review_waits, spent


def p95(replies):
    times = [each.ms for each in replies]
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else float("nan")


def report(site, learners, replies, review_waits, spent, seconds):
    """Prints a row, and says whether the site held. A long poll counts only if it fails."""
    answered = [each for each in replies if 0 < each.status < 400 and each.name != "held"]
    served = [each for each in answered if each.at > ARRIVING]
    refused = [each for each in replies if each.status == 503]
    failed = [each for each in replies if not (0 < each.status < 400 or each.status == 503)]
    holds = p95(served) < 500 and not refused and not failed
    groups = [served, *([each for each in served if each.name == name] for name in COLUMNS)]
    cells = [site, learners, f"{len(served) / seconds:.0f}"]
    cells += [f"{1000 * spent / len(answered):.1f} ms", len(refused), len(failed)]
    cells += [f"{p95(group):.0f} ms".replace("nan ms", "-") for group in groups]
    cells += [sum(each.name == "review" for each in answered), len(review_waits)]
    cells += [f"{median(review_waits):.0f} s" if review_waits else "-"]
    print("|", " | ".join(map(str, [*cells, "yes" if holds else "no"])), "|", flush=True)
    for (name, status), count in Counter((each.name, each.status) for each in failed).items():
        print(f"Failed: {name}, {count} times, with {status or 'no reply'}", file=sys.stderr)
    return holds


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("others", nargs="*", type=Path, help="checkouts, each with its .venv")
    parser.add_argument(
        "--steps",
        type=lambda steps: [int(each) for each in steps.split(",")],
        default=[400, 500, 600, 800, 1000, 1200, 1400],
        help="numbers of learners; a site that has failed at one is not tried at the next",
    )
    parser.add_argument("--seconds", type=int, default=180, help="of each step")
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
    sites = {"This checkout": sys.executable}
    sites |= {str(each): each.absolute() / ".venv/bin/python" for each in given.others}
    print(f"| {' | '.join(HEADINGS)} |\n{'|---' * len(HEADINGS)}|", flush=True)
    for learners in given.steps:
        for site, python in list(sites.items()):
            if not report(site, learners, *load(python, learners, given), given.seconds):
                del sites[site]


if __name__ == "__main__":
    main()
