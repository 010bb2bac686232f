"""A second locustfile: steps the learners up, and prints a line for each step."""

import os
from collections import Counter
from statistics import quantiles

from locust import LoadTestShape, events

STEPS = [int(count) for count in os.environ["LOAD_STEPS"].split(",")]
SECONDS = float(os.environ["LOAD_SECONDS"])
#: The start of each step, while its new learners arrive, is not counted.
SETTLING = 5
ARRIVING = 3.5
#: The requests that have a column of their own.
COLUMNS = {"lesson": "Lesson", "move": "Move", "friend's move": "Friend", "puzzle move": "Puzzle"}

replies = {learners: [] for learners in STEPS}


class Steps(LoadTestShape):
    def tick(self):
        step = int(self.get_run_time() // SECONDS)
        if step >= len(STEPS):
            return None
        return STEPS[step], (STEPS[step] - [0, *STEPS][step]) / ARRIVING


@events.init.add_listener
def listen(environment, **_):
    @events.request.add_listener
    def note(name, response_time, response, **_):
        step, into = divmod(environment.shape_class.get_run_time(), SECONDS)
        is_meant_to_wait = name == "held" and 0 < response.status_code < 400
        if step < len(STEPS) and into >= SETTLING and not is_meant_to_wait:
            replies[STEPS[int(step)]].append((name, response.status_code, response_time))


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else float("nan")


@events.quitting.add_listener
def report(**_):
    headings = ["Learners", "Served/s", "Refused", "Failed", "All", *COLUMNS.values()]
    print(f"| {' | '.join(headings)} | A 503 | Holds |")
    print("|---" * (len(headings) + 2) + "|")
    for learners, step in replies.items():
        served = [(name, time) for name, status, time in step if 0 < status < 400]
        refused = [time for _, status, time in step if status == 503]
        failed = len(step) - len(served) - len(refused)
        of_all = p95([time for _, time in served])
        of_some = [p95([t for name, t in served if name == each]) for each in COLUMNS]
        times = " | ".join(f"{time:.0f} ms" for time in (of_all, *of_some, p95(refused)))
        holds = "yes" if of_all < 500 and len(served) >= 0.99 * len(step) else "no"
        rate = len(served) / (SECONDS - SETTLING)
        row = f"| {learners} | {rate:.0f} | {len(refused)} | {failed} | {times} | {holds} |"
        print(row.replace("nan ms", "-"))
    answers = Counter((name, status) for step in replies.values() for name, status, _ in step)
    for (name, status), count in answers.items():
        if not (0 < status < 400 or status == 503):
            print(f"Failed: {name}, {count} times, with {status or 'no reply'}")
