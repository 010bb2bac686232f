"""The main journeys in the stock Firefox, driven by Marionette. Run only when named."""

import json
import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from tests.oracle import right_answers

BUSY = ".htmx-request, .htmx-settling, .playing, .tap-shield, body[hx-disable]"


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

    def tap(self, selector):
        control = self.find(selector)
        # Marionette would scroll it only to the edge, under the bottom bar.
        self.firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [control])
        control.click()
        self.find("body")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    assert binary, "no Firefox on PATH: install it, as with `apt-get install firefox-esr`"
    folder = tmp_path_factory.mktemp("firefox")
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
    yield firefox
    firefox.cleanup()


@pytest.fixture
def visitor(firefox, site):
    yield Visitor(firefox, site)
    firefox.delete_all_cookies()


def test_a_lessons_thing_to_try_and_questions(visitor):
    visitor.visit("/")
    visitor.tap(".sections a")
    visitor.tap(".course a")
    visitor.tap("#try-4 input[value=JD]")
    visitor.tap("#try-4 .button")
    assert "سرباز خشت" in visitor.find("#try-4 .verdict.right").text
    visitor.tap("#question-1 .choice")
    visitor.find("#question-1 .verdict, #question-1 .second-try")
    visitor.tap("[rel=next]")
    visitor.find(".lesson-at-a-glance")
    visitor.visit("/lessons/")
    visitor.find("[data-offline-ready]:not([hidden])")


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
    visitor.tap("[name=players][value='2']")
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


def test_signing_up(visitor):
    name = "روباه کوچک"
    visitor.visit("/account/sign-up/")
    visitor.find("[name=name]").send_keys(name)
    visitor.find("[name=password]").send_keys("a good password")
    visitor.tap("main .button")
    visitor.find(".code")
    visitor.visit("/account/delete/")
    assert name in visitor.find("main").text
