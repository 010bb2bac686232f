"""A real server and the Chromium on PATH."""

import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.gateway import gateway_to
from tests.browser.phones import (  # noqa: F401
    built,
    cut_off_phone,
    kept_profile,
    network,
    new_phone,
    offering,
    phone,
)
from tutorial.bench.process import running

PHONE = {"width": 360, "height": 640}
#: The headless shell first: it needs a third of the processor time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
WITH_BACK_FORWARD_CACHE = {
    "ignore_default_args": ["--disable-back-forward-cache"],
    "args": ["--enable-bfcache"],
}
PATIENCE_MS = 15_000

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


@pytest.fixture(scope="package")
def browser():
    if (chromium := find_chromium()) is None:
        advice = "no Chromium on PATH: install it, as with `apt-get install chromium`"
        (pytest.fail if os.environ.get("REQUIRE_EVERY_TEST") else pytest.skip)(advice)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, **WITH_BACK_FORWARD_CACHE)


@pytest.fixture(scope="package")
def launch_with_a_profile(browser):
    def launch(profile, **options):
        defaults = {"viewport": PHONE, "reduced_motion": "reduce"} | WITH_BACK_FORWARD_CACHE
        context = browser.browser_type.launch_persistent_context(
            profile, executable_path=find_chromium(), **defaults | options
        )
        context.set_default_timeout(PATIENCE_MS)
        return context

    return launch


@pytest.fixture(scope="package")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="package")
def site(data):
    with running(data, log=subprocess.DEVNULL) as server:
        yield server.url


@pytest.fixture
def open_page(browser, site):
    """Opens a page in a new phone-sized browser. A script error fails the test."""
    contexts, errors = [], []

    def open_page(**options):
        defaults = {"viewport": PHONE, "reduced_motion": "reduce", "service_workers": "block"}
        contexts.append(browser.new_context(**{"base_url": site} | defaults | options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and errors.append(line.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def gateway(site):
    with gateway_to(site) as gateway:
        yield gateway
