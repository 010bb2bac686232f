"""python -m tests.browser.slow_round URL confirm|tap|drag

The gestures and seconds that a two-player round takes at 400 kbit/s with a 400 ms round trip. The
player never stops to think or skips the bots' moves, and always plays the first card in the hand.
"""

import statistics
import sys
import time

from playwright.sync_api import sync_playwright

from tests.browser.acts import settle
from tests.browser.conftest import PHONE, find_chromium
from tests.browser.test_gestures import drag_by_finger, middle_of
from tests.browser.tools import SLOW

IS_DEALT = (
    "() => ![...document.querySelectorAll('.hand label')].some(each => each.getAnimations()[0])"
)
#: From each lift of the finger that sends a move, to the first frame with its card on the way.
TIME_DEPARTURES = """() => {
    window.departures = [];
    let lifted = 0;
    addEventListener("pointerup", event => lifted = event.timeStamp, true);
    document.addEventListener("htmx:beforeSend", () => requestAnimationFrame(() => {
        if (document.querySelector(".sent")) departures.push(performance.now() - lifted);
    }));
}"""


def tap(page, selector):
    page.touchscreen.tap(**middle_of(page.locator(selector).first))


def has_a_choice(page):
    return page.evaluate("""() => {
        const cue = document.querySelector(".cue");
        return cue?.textContent === cue?.dataset.which && !document.querySelector(".sent");
    }""")


def choose(page):
    taps = 0
    while page.locator(".cue").count() and has_a_choice(page):
        tap(page, ".takeable :not(:checked)[name=take]")
        taps += 1
    return taps


def by_confirm(page):
    tap(page, ".hand input")
    tap(page, ".own-seat .button")
    settle(page)
    if not page.locator(".message.calm").count():
        return 2
    tap(page, ".own-seat .button")
    return 3


def by_tap(page):
    tap(page, ".hand input")
    if has_a_choice(page):
        return 1 + choose(page)
    tap(page, ".hand input")
    return 2


def by_drag(page):
    drag_by_finger(
        page, *(middle_of(page.locator(each).first) for each in (".hand input", ".lying"))
    )
    return 1 + choose(page)


def measure(page, play):
    page.goto("/play/")
    page.locator("main form:has([name=players]) .button").first.click()
    page.wait_for_selector("#table")
    page.wait_for_timeout(1000)
    page.evaluate(TIME_DEPARTURES)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", SLOW)
    gestures, start = 0, time.monotonic()
    while not page.locator(".ending").count():
        page.wait_for_function(IS_DEALT)
        gestures += play(page)
        settle(page)
    print(f"{gestures} gestures, {time.monotonic() - start:.0f} s")
    if waits := page.evaluate("departures"):
        print(f"a card leaves in {statistics.median(waits):.0f} ms, at worst {max(waits):.0f} ms")


if __name__ == "__main__":
    url, way = sys.argv[1:]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        phone = browser.new_page(
            base_url=url, viewport=PHONE, has_touch=True, service_workers="block"
        )
        measure(phone, {"confirm": by_confirm, "tap": by_tap, "drag": by_drag}[way])
