"""The main journeys in the stock Firefox, driven by Marionette. Run only when named."""

import json
import shutil
import socket
from contextlib import contextmanager

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from tests.browser.phones import SIGN
from tests.oracle import right_answers

BUSY = ".htmx-request, .htmx-settling, .playing, .tap-shield, body[hx-disable]"

FORGET_THE_LEARNER = """indexedDB.deleteDatabase("phone").onsuccess = () => arguments[0]()"""


class Visitor:
    def __init__(self, firefox, site):
        self.firefox, self.site = firefox, site

    def visit(self, path):
        self.firefox.navigate(self.site + path)

    def all(self, selector):
        return self.firefox.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        """The first match, once it is there and the page's scripts are running and idle."""
        waiting = Wait(self.firefox, timeout=30, interval=0.05)
        waiting.until(lambda _: not self.all(BUSY) and self.all(selector), message=selector)
        return self.all(selector)[0]

    def wait_through_reloads(self, selector):
        waiting = Wait(self.firefox, 180, 0.1, ignored_exceptions=MarionetteException)
        waiting.until(lambda _: self.all(selector), message=selector)

    def tap(self, selector):
        control = self.find(selector)
        # Marionette would scroll it only to the edge, under the bottom bar.
        self.firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [control])
        control.click()
        self.find("body")


@contextmanager
def new_firefox(folder):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    assert binary, "no Firefox on PATH: install it, as with `apt-get install firefox-esr`"
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    firefox = Marionette(
        bin=binary,
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        prefs={"ui.prefersReducedMotion": 1},
    )
    firefox.start_session()
    firefox.set_window_rect(width=500, height=800)
    try:
        yield firefox
    finally:
        firefox.cleanup()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with new_firefox(tmp_path_factory.mktemp("firefox")) as firefox:
        yield firefox


@pytest.fixture(scope="module")
def keeper(tmp_path_factory, offering):
    with new_firefox(tmp_path_factory.mktemp("keeper")) as firefox:
        keeper = Visitor(firefox, offering.url)
        keeper.visit("/offline/")
        keeper.find("[data-keep]:not([hidden])").click()
        keeper.wait_through_reloads("[data-kept], .message[data-when]:not([hidden])")
        assert keeper.all("[data-kept]"), keeper.find("main").text
        yield keeper


@pytest.fixture
def on_the_server(firefox, site):
    yield Visitor(firefox, site)
    firefox.delete_all_cookies()


@pytest.fixture
def on_the_phone(keeper, network):
    network.fail("is_unreachable")
    keeper.firefox.restart(in_app=True)
    keeper.firefox.set_window_rect(width=500, height=800)
    keeper.visit("/")
    keeper.wait_through_reloads(SIGN)
    yield keeper
    keeper.firefox.execute_async_script(FORGET_THE_LEARNER)


@pytest.fixture(params=["on_the_server", "on_the_phone"])
def visitor(request):
    return request.getfixturevalue(request.param)


def test_a_lessons_thing_to_try_and_questions(visitor):
    visitor.visit("/")
    visitor.tap(".sections a")
    visitor.tap(".path a[href*=the-game]")
    visitor.tap("input[value='6H']")
    visitor.tap("main .button")
    assert "۱۱" in visitor.find(".verdict.right").text
    visitor.tap(".onward")
    visitor.find("progress[value='2']")
    visitor.visit("/lessons/the-game/quiz/?question=2")
    visitor.tap("#question .choice")
    visitor.find("#question .verdict, #question .second-try")


def test_the_lessons_are_stored_for_reading(on_the_server):
    on_the_server.visit("/lessons/")
    on_the_server.find("[data-offline-ready]:not([hidden])")


def test_an_exercise(visitor):
    visitor.visit("/exercises/capture/")
    asked = json.loads(visitor.find("[data-question]").get_attribute("data-question"))
    cards = right_answers("capture", asked)[-1]
    if cards == ["nothing"]:
        visitor.tap("button[value=nothing]")
    else:
        for card in cards:
            visitor.tap(f"input[value='{card}']")
        visitor.tap("#question form .button")
    visitor.find(".verdict.right")
    assert visitor.find("[data-score]").text == "۱۰"


def test_a_round_at_the_table(visitor):
    visitor.visit("/play/")
    visitor.tap("main form .button")
    for _turn in range(24):
        visitor.tap(".hand input")
        visitor.tap(".own-seat .button")
        if visitor.all(".message.calm"):
            visitor.tap(".own-seat .button")
    visitor.find(".ending")
    totals = [int(cell.get_attribute("data-total")) for cell in visitor.all("[data-total]")]
    assert len(totals) == 2
    assert sum(totals) in range(20, 200, 5)


def test_the_referee(visitor):
    visitor.visit("/referee/captures/")
    for pad, rank in (("card", "۶"), ("table", "۵")):
        visitor.tap(f"[name=tap-{pad}][value='{rank}']")
    assert visitor.find("[data-move='6C:5C']").get_attribute("data-sur") == "5"


def test_signing_up(on_the_server):
    visitor, name = on_the_server, "روباه کوچک"
    visitor.visit("/account/sign-up/")
    visitor.find("[name=name]").send_keys(name)
    visitor.find("[name=password]").send_keys("a good password")
    visitor.tap("main .button")
    visitor.find(".code")
    visitor.visit("/account/delete/")
    assert name in visitor.find("main").text
