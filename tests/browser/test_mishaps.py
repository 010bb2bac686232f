"""Every form that writes meets every mishap: its entries are kept, and it counts once."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory
from django.urls import URLResolver, get_resolver, resolve
from playwright.sync_api import expect

from tests.browser.acts import press, settle
from tests.browser.together import stop_the_clock
from tests.browser.writes import WRITES, enter

#: How the network fails, and what the page must then say.
FAULTS = {
    "is_unreachable": "unanswered",
    "hangs": "unanswered",
    "answers_502": "unanswered",
    "asks_to_log_in": "intercepted",
    "loses_the_reply": "unanswered",
}
COMPLAINTS = "#notice .notice, .message:not(.success, .info, .calm)"
#: What a page says again and again, with no form.
HERE = {"here", "circles_live:here", "circles_live:calls", "evenings_live:here"}

every_write = pytest.mark.parametrize("write", WRITES, ids=lambda write: write.__name__)


def allowed_methods(view):
    """A view that does not say is taken to write."""
    request = RequestFactory().trace("/")
    request.user = AnonymousUser()
    return view(request).get("Allow", "POST")


def routes_that_take_a_post(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes_that_take_a_post(pattern.url_patterns, inner)
        elif pattern.name != "sitemap" and "POST" in allowed_methods(pattern.callback):
            yield namespace + pattern.name


def test_no_route_that_writes_is_left_out():
    routes = set(routes_that_take_a_post(get_resolver().url_patterns))
    # A setting has no button and writes no row; test_preferences.py meets its mishaps.
    # "Here" has no form and is said again and again; test_live.py meets its mishaps.
    # No page has a form for "done" any more; it answers pages kept from the first release.
    # Analysing sends itself until no round waits; test_insights.py loses one of its requests.
    # Taking a guest to the home screen writes no row, and sets the same cookie each time.
    # A circle's code only finds it, and writes no row but the count of wrong guesses.
    # The other two are the phone's copy's, whose own tests cut and repeat them.
    elsewhere = {"settings", *HERE, "insights:analyse", "learners:home_screen", "circles:index"}
    assert routes - elsewhere - {"offline", "phone:sync"} == set(WRITES.values())


@pytest.fixture
def page(open_page, gateway):
    return open_page(base_url=gateway.url, has_touch=True)


def unfold(page, form):
    folded = page.locator("details:not([open])", has=page.locator(form.button))
    while folded.count():
        folded.locator("summary").first.click()


def is_secret(selector):
    """A tab keeps none of these."""
    return any(word in selector for word in ("password", "code", "file"))


def expect_kept(page, entries):
    for selector, value in entries.items():
        control = expect(page.locator(selector).first)
        if value is True:
            control.to_be_checked()
        elif isinstance(value, Path):
            control.to_have_value(re.compile(f"{value.name}$"))
        else:
            control.to_have_value(value)


def look_away_and_come_back(page):
    """A lesson comes back as the browser froze it. Any other page must be fetched again."""
    page.evaluate("window.wasFrozen = true")
    page.goto("/search/")
    page.go_back(wait_until="commit")
    is_a_lesson = "!!document.querySelector('.lesson') && !document.querySelector('#question')"
    page.wait_for_function(f"() => 'wasFrozen' in window === ({is_a_lesson})")
    settle(page)


def cut_live_updates(page):
    """Or the news of a write whose reply was lost would send it again, or move its button."""
    if page.locator("[data-live]").count():
        # A route would turn the cache off, and a page would then take taps before its shield is up.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.setBlockedURLs", {"urls": ["*/live/*"]})
        page.reload()


def expect_counted_once(page, gateway, write, steps):
    settle(page)
    expect(page.locator(COMPLAINTS)).to_have_count(0)
    posted = {urlsplit(path).path for method, path in gateway.requests if method == "POST"}
    assert {resolve(path).view_name for path in posted} - HERE == {WRITES[write]}
    next(steps, None)


@every_write
def test_a_network_that_lies(page, gateway, write):
    steps = write(page)
    form = next(steps)
    cut_live_updates(page)
    unfold(page, form)
    enter(page, form.entries)
    gateway.requests.clear()
    button = form.button
    for fault, mishap in FAULTS.items():
        page.evaluate("wait => htmx.config.timeout = wait", 200 if fault == "hangs" else 10_000)
        gateway.fail(fault, lambda method, path: method == "POST")
        press(page, button)
        expect(page.locator(f"#notice [data-mishap={mishap}]")).to_be_in_viewport()
        expect_kept(page, form.entries)
        gateway.mend()
        button = "#notice [data-retry]"
    press(page, button)
    expect_counted_once(page, gateway, write, steps)


@every_write
def test_reload_back_and_a_double_tap(page, gateway, write):
    steps = write(page)
    form = next(steps)
    cut_live_updates(page)
    unfold(page, form)
    enter(page, form.entries)
    open_entries = {name: value for name, value in form.entries.items() if not is_secret(name)}
    page.reload()
    expect_kept(page, open_entries)

    look_away_and_come_back(page)
    expect_kept(page, open_entries)

    unfold(page, form)
    enter(page, {name: value for name, value in form.entries.items() if is_secret(name)})
    gateway.requests.clear()
    (button := page.locator(form.button).first).scroll_into_view_if_needed()
    box = button.bounding_box()
    page.clock.install()
    stop_the_clock(page)
    for _tap in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # The reply may come, but however slow the machine, the page finds the taps close together.
        page.wait_for_timeout(200)
    page.clock.resume()
    expect_counted_once(page, gateway, write, steps)
