"""python -m tests.browser.phone_speed: the phone's copy, beside the server in the same browser."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta
from pathlib import Path
from statistics import median
from threading import Event, Thread

import django
import psutil
from playwright.sync_api import sync_playwright

from tests.browser import acts
from tests.browser.conftest import PHONE, find_chromium
from tutorial.bench.figures import p95
from tutorial.bench.process import running

DAYS, GAMES_A_DAY, ANSWERS_A_DAY = 365, 2, 20
STARTS, ANSWERS = 3, 20
REQUEST_TIMES = """() => performance.getEntriesByType("resource")
    .filter(each => each.initiatorType === "xmlhttprequest").map(each => each.duration)"""


def a_regular(url):
    """The cookie of a guest who has played and practised every day for a year."""
    from django.db import connection, transaction

    from tutorial.bench.client import Browser
    from tutorial.bench.copies import copy_of, repeat_game
    from tutorial.bench.regular import play_out
    from tutorial.bench.serving import answering
    from tutorial.questions.models import Attempt

    browser = Browser(url)
    part = play_out(browser.ask("/play/", {"players": 2, "level": "beginner"}), [browser])
    answer = answering(browser, ANSWERS_A_DAY)
    for _ in range(ANSWERS_A_DAY):
        answer()
    with transaction.atomic():
        repeat_game(part.round, DAYS * GAMES_A_DAY - 1)
        Attempt.objects.bulk_create(
            copy_of(
                each,
                id=None,
                question_id=f"{each.question_id}{days}",
                answered_at=each.answered_at - timedelta(days),
                day=each.day - timedelta(days),
            )
            for each in list(Attempt.objects.all())
            for days in range(1, DAYS)
        )
    connection.close()
    return {"name": "guest", "value": browser.cookies["guest"].value, "url": url}


def renderers():
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                yield process


def own_memory(process):
    """What is resident, less what is mapped from files."""
    used = process.memory_info()
    return used.rss - used.shared


@contextmanager
def slowed():
    """Chromium's own throttle leaves workers alone, so renderers are stopped 6 ms in every 8."""
    over = Event()

    def throttle():
        while not over.is_set():
            found = list(renderers())
            for _ in range(12):
                for act, seconds in (
                    (psutil.Process.suspend, 0.006),
                    (psutil.Process.resume, 0.002),
                ):
                    for each in found:
                        with suppress(psutil.Error):
                            act(each)
                    time.sleep(seconds)

    (thread := Thread(target=throttle)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


class Device:
    def __init__(self, playwright, url, profile):
        self.playwright, self.url, self.profile = playwright, url, profile

    @contextmanager
    def opened(self, *, is_slow=False):
        options = {"base_url": self.url, "viewport": PHONE, "reduced_motion": "reduce"}
        chromium = self.playwright.chromium
        with (
            chromium.launch_persistent_context(
                self.profile, executable_path=find_chromium(), **options
            ) as context,
            slowed() if is_slow else nullcontext(),
        ):
            context.set_default_timeout(600_000)
            yield context.pages[0]

    def set_up(self, cookie, *, keeps):
        with self.opened() as page:
            page.context.add_cookies([cookie | {"expires": time.time() + 86400}] if cookie else [])
            if keeps:
                began = time.monotonic()
                page.goto("/offline/")
                page.click("[data-keep]")
                page.wait_for_selector("[data-kept]")
                used = page.evaluate("navigator.storage.estimate()")["usage"] / 1e6
                print(f"  kept in {time.monotonic() - began:.0f} s, and takes {used:.0f} MB")

    def measure(self, *, is_slow):
        shown, ready, moves = [], [], {"expert": [], "strong": []}
        with self.opened() as page:
            table = dealt(page, "expert")
        for _ in range(STARTS):
            with self.opened(is_slow=is_slow) as page:
                began = time.monotonic()
                page.goto(table, wait_until="commit")
                page.wait_for_selector("h1", state="attached")
                shown.append(time.monotonic() - began)
                page.wait_for_selector("body:not([hx-disable]) .hand input", state="attached")
                ready.append(time.monotonic() - began)
                moves["expert"] += played(page)
                table = dealt(page, "expert")
                memory = sum(map(own_memory, renderers()))
        with self.opened(is_slow=is_slow) as page:
            dealt(page, "strong")
            moves["strong"], answers = played(page), []
            for _ in range(ANSWERS):
                page.goto("/exercises/capture/")
                acts.solve_capture(page)
                answers += page.evaluate(REQUEST_TIMES)
        print(
            f"  {'slowed' if is_slow else 'at full speed'}: "
            f"first words {median(shown):.2f} s, table {median(ready):.2f} s; "
            f"95th percentile of strong {p95(moves['strong']):.0f} ms, "
            f"an answer {p95(answers):.0f} ms, expert {p95(moves['expert']):.0f} ms; "
            f"renderers' own memory {memory / 1e6:.0f} MB",
            flush=True,
        )


def dealt(page, level):
    page.goto(f"/play/?level={level}")
    page.locator("main form .button").first.click()
    page.wait_for_selector("#table")
    return page.url


def played(page):
    acts.play_to_the_end(page)
    return page.evaluate(REQUEST_TIMES)


def sizes(data):
    release = json.loads((data / "phone" / "release.json").read_text())
    listed = json.loads(re.search(r"serve\((.*), \{ loadPyodide", release["worker"])[1])
    ours = [
        each["size"]
        for each in listed["downloads"]
        if each["url"] in listed["layers"]["site"] or each["url"].startswith("/static/")
    ]
    print(f"The download: {release['size'] / 1e6:.1f} MB. Our own code: {sum(ours) / 1e6:.1f} MB.")


def main(data):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(CHAHARBARG_DATA=str(data), DJANGO_SETTINGS_MODULE="tutorial.settings")
    subprocess.run([sys.executable, "-m", "tutorial", "phone"], check=True)
    sizes(data)
    with running(data, log=subprocess.DEVNULL) as server:
        django.setup()
        regular = a_regular(server.url)
        with sync_playwright() as playwright:
            for name, cookie, keeps in (
                ("On the server", None, False),
                ("On the phone", None, True),
                ("On the phone, after a year", regular, True),
            ):
                print(name)
                device = Device(playwright, server.url, data / name.replace(" ", "-"))
                device.set_up(cookie, keeps=keeps)
                for is_slow in (False, True) if keeps else (False,):
                    device.measure(is_slow=is_slow)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
