"""python -m tests.browser.taps: how many taps a two-player round takes on a score sheet."""

import statistics
import subprocess
import tempfile
from pathlib import Path
from random import Random

from playwright.sync_api import expect, sync_playwright

from game.rules.codes import PRESETS
from tests.browser.conftest import PHONE, find_chromium
from tests.game.referee.real_rounds import played_round, tallies_of
from tutorial.bench.process import running

ROUNDS = 20


def follow(page, selector):
    with page.expect_navigation():
        page.locator(selector).first.click()


def start_sheet(page, code):
    page.goto(f"/referee/match/?rules={code}")
    follow(page, "main form .button")


def keys_for(tallies):
    for side, tally in enumerate(tallies):
        shares = ("clubs", "aces", "jacks") if side < len(tallies) - 1 else ()
        for count in (*shares, *(each for each in ("surs", "jack_surs") if getattr(tally, each))):
            yield f"[name={count}-{side}][value='{getattr(tally, count)}']"
        for card in ("ten_of_diamonds", "two_of_clubs"):
            if getattr(tally, card):
                yield f"[name={card}][value='{side}']"


def enter_round(page, tallies):
    """From the sheet back to the sheet; gives the number of taps."""
    follow(page, ".lead a.button")
    taps = 1
    for key in map(page.locator, keys_for(tallies)):
        if not key.is_visible():
            page.click("#many-surs")
            taps += 1
        key.click()
        taps += 1
    page.click("[data-save]")
    taps += 1
    if page.wait_for_selector("[name=sure], .ledger").get_attribute("name"):
        follow(page, "[name=sure]")
        taps += 1
    return taps


def measure(page, code, enter=enter_round):
    taps = []
    for seed in range(ROUNDS):
        state = played_round(Random(seed), PRESETS[code], ("beginner", "casual")[seed % 2])
        start_sheet(page, code)
        taps.append(enter(page, tallies_of(state)))
        for cell, total in zip(
            page.locator("[data-score]").all(), state.result().totals, strict=True
        ):
            expect(cell).to_have_attribute("data-score", str(total))
    print(f"{code}: median {statistics.median(taps)}, from {min(taps)} to {max(taps)}")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        running(Path(data), log=subprocess.DEVNULL) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        phone = browser.new_page(base_url=server.url, viewport=PHONE, service_workers="block")
        for preset in PRESETS:
            measure(phone, preset)
