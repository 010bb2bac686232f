"""python -m tests.browser.tools screenshots | network"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import acts
from tests.browser.conftest import PHONE, find_chromium
from tutorial.bench.process import running

SCREENSHOTS = Path(__file__).parents[2] / "docs" / "screenshots"
SLOW = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
FIRST_TEXT = """() => new Promise(done => new PerformanceObserver(seen => {
    const [paint] = seen.getEntriesByName("first-contentful-paint");
    if (paint) done(paint.startTime);
}).observe({type: "paint", buffered: true}))"""


def screenshots(new_page):
    def shoot(name):
        page.screenshot(path=SCREENSHOTS / f"{name}.png")

    page = new_page(device_scale_factor=1.5, reduced_motion="reduce")
    page.goto("/", wait_until="networkidle")
    page.reload()
    shoot("home")
    page.goto("/lessons/making-eleven/steps/")
    shoot("lesson")
    page.goto("/exercises/find-the-sur/?level=2")
    page.locator(".hand input").first.check()
    acts.press(page, "#question form .button")
    page.evaluate("scrollTo(0, 0)")
    shoot("exercise")
    acts.deal(page, 4)
    for _ in range(4):
        acts.play_a_card(page)
    for _stage in range(2):
        acts.press(page, "[name=hint]")
    shoot("table")
    acts.deal(page, 2, "/en")
    acts.play_to_the_end(page)
    page.set_viewport_size({"width": 1100, "height": 760})
    page.emulate_media(color_scheme="dark")
    page.goto(f"{page.url}review/")
    acts.press(page, ".all-moves a")
    page.evaluate("scrollTo(0, 0)")
    shoot("review")


def network(new_page):
    def first_text(path, *, throttled):
        page = new_page()
        if throttled:
            devtools = page.context.new_cdp_session(page)
            devtools.send("Network.enable")
            devtools.send("Network.emulateNetworkConditions", SLOW)
            devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(path, wait_until="commit")
        milliseconds = page.evaluate(FIRST_TEXT)
        page.context.close()
        return milliseconds

    for path in ("/lessons/the-game/", "/lessons/test-yourself/"):
        slow, fast = (
            statistics.median(first_text(path, throttled=throttled) for _ in range(5))
            for throttled in (True, False)
        )
        print(f"{path} first text: {slow:.0f} ms throttled, {fast:.0f} ms not")
    for name, weight in acts.weights(new_page(reduced_motion="reduce")).items():
        print(f"{name}: {weight:.1f} KB")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as data,
        running(Path(data), log=subprocess.DEVNULL) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium())
        defaults = {"base_url": server.url, "viewport": PHONE, "service_workers": "block"}
        tool = {"screenshots": screenshots, "network": network}[sys.argv[1]]
        tool(lambda **options: browser.new_context(**defaults | options).new_page())
