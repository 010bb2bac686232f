"""Finishing things by keyboard alone, and from accessible names and the live region alone."""

import re

import pytest
from playwright.sync_api import expect

from tests import oracle
from tests.browser.acts import position, settle
from tests.browser.answering import question_on
from tutorial.exercises.kinds import KINDS

RANKS = dict(zip("آس ۲ ۳ ۴ ۵ ۶ ۷ ۸ ۹ ۱۰ سرباز بی‌بی شاه".split(), "A23456789TJQK", strict=True))
SUITS = dict(zip("خاج خشت دل پیک".split(), "CDHS", strict=True))
NAMES = {r + s: f"{rank} {suit}" for rank, r in RANKS.items() for suit, s in SUITS.items()}
CARDS = {name: card for card, name in NAMES.items()}


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, selector):
        """Tab goes to a control, or to its group of radio buttons; arrows go through the group."""
        next_key = """selector => {
            const [at, goal] = [document.activeElement, document.querySelector(selector)];
            if (at === goal) return null;
            if (at.type === "radio" && at.form === goal.form && at.name === goal.name) {
                return "ArrowDown";
            }
            const isBehind = at.compareDocumentPosition(goal) & Node.DOCUMENT_POSITION_PRECEDING;
            return isBehind ? "Shift+Tab" : "Tab";
        }"""
        for _ in range(120):
            if (key := self.page.evaluate(next_key, selector)) is None:
                return
            self.page.keyboard.press(key)
        pytest.fail(f"the keyboard cannot reach {selector}")

    def use(self, selector, key="Enter"):
        self.reach(selector)
        self.page.keyboard.press(key)
        settle(self.page)

    def pick(self, card):
        self.use(f"input[value='{card}']", "Space")


def test_a_lesson_by_keyboard(page):
    keys = Keyboard(page)
    page.goto("/lessons/jack-queen-king/steps/4/")
    keys.use("button[value=nothing]")
    expect(page.locator(".verdict.right")).to_be_visible()
    expect(page.locator(".onward")).to_be_focused()
    keys.use(".onward")
    for _ in range(3):
        for card in question_on(page)[1].solution():
            keys.pick(card)
        keys.use("#question .button")
        keys.use(".onward")
    keys.use(".finish .button")
    expect(page.locator("h1")).to_have_text("سور")


@pytest.mark.parametrize("kind", KINDS)
def test_each_exercise_by_keyboard(page, kind):
    keys = Keyboard(page)
    page.goto(f"/exercises/{kind}/")
    asked, confirm = position(page), "#question form .button:not(.quiet)"
    typed = oracle.right_answers(kind, asked)[0]
    if kind in ("sur", "clubs") or typed == ["nothing"]:
        keys.use(f"button[value='{typed[0]}']")
    elif kind == "score":
        keys.reach("input[name=answer]")
        page.keyboard.type(f"{typed[0]}\n")
    elif kind == "best-move":
        deal = oracle.LastDeal(asked)
        while not page.locator(".verdict").count():
            state = deal.start
            for played in page.locator("[name=answer-played]").all():
                state = deal.after(state, played.input_value().split()[1])
            for card in re.split("[:+]", deal.best(state)[0]):
                keys.pick(card)
            keys.use(confirm)
    else:
        for value in typed:
            for card in value.removeprefix("set ").split():
                keys.pick(card)
            if kind == "all-captures":
                keys.use("button[value=add]")
        keys.use(confirm)
    expect(page.locator(".verdict.right")).to_be_visible()


def test_a_round_by_keyboard(page):
    keys = Keyboard(page)
    page.goto("/play/")
    keys.use("main form .button")
    page.wait_for_selector("#table")
    keys.reach(".hand input")
    for _ in range(48):
        if page.locator(".ending").count():
            break
        if not page.locator(".message.calm").count():
            page.keyboard.press("Space")
        page.keyboard.press("Enter")
        settle(page)
    expect(page.locator(".headline")).to_be_focused()


class Listener:
    """Knows only roles, names and what the live region says."""

    def __init__(self, page):
        self.page, self.heard = page, []
        page.expose_function("hear", self.heard.append)
        page.add_init_script("""addEventListener("DOMContentLoaded", () => {
            const region = document.querySelector("[aria-live]");
            new MutationObserver(() => hear(region.textContent)).observe(region, {childList: true});
        })""")

    def cards(self, role, within=None):
        area = (
            self.page.get_by_role("group", name=within, exact=True)
            if within
            else self.page.get_by_role("main")
        )
        return [
            CARDS[name]
            for name in re.findall(rf'- {role} "([^"]+)"', area.aria_snapshot())
            if name in CARDS
        ]

    def pick(self, card, role="checkbox"):
        """As a screen reader does it, with no pointer."""
        control = self.page.get_by_role(role, name=NAMES[card], exact=True).first
        control.evaluate("control => control.checked || control.click()")

    def press(self, name):
        """What the site says in reply, which it must say exactly once."""
        self.heard.clear()
        self.page.get_by_role("button", name=name, exact=True).first.click()
        settle(self.page)
        self.page.evaluate("() => new Promise(requestAnimationFrame)")
        (said,) = self.heard
        return said


def test_a_lesson_by_ear(page):
    ear = Listener(page)
    page.goto("/lessons/faq/")
    for card in ("7D", "3S"):
        ear.pick(card)
    assert re.search("درست است.*۳ پیک.*۷ خشت", ear.press("این‌ها را می‌گیرد"))
    page.get_by_role("link", name="درس بعد").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("دربارهٔ این قانون‌ها")


@pytest.mark.parametrize("kind", KINDS)
def test_each_exercise_by_ear(page, kind):
    ear = Listener(page)
    page.goto(f"/exercises/{kind}/")
    if kind in ("capture", "all-captures"):
        (card, *_), table = ear.cards("img"), ear.cards("checkbox", "زمین")
        taken = next(iter(oracle.captures(card, table)), [])
        for each in taken:
            ear.pick(each)
        said = ear.press(
            "همین‌ها بود" if kind != "capture" else "این‌ها را می‌گیرد" if taken else "چیزی نمی‌گیرد"
        )
        assert kind != "capture" or "درست است" in said
    elif kind in ("find-the-sur", "safe-discard"):
        ear.pick(ear.cards("radio", "دست تو")[0], "radio")
        said = ear.press("بررسی کن")
    elif kind == "best-move":
        said = ""
        while not re.match("درست", said):
            said = play_by_ear(ear)
    elif kind == "score":
        assert ear.cards("img", "کارت‌هایی که گرفته‌ای")
        page.get_by_role("textbox", name="امتیاز").fill("۱۲")
        said = ear.press("بررسی کن")
    elif kind == "winner":
        players = page.get_by_role("group", name=re.compile("^بازیکن [۱-۴]")).all()
        for player, place in zip(players, ("اول", "دوم", "سوم", "چهارم"), strict=False):
            player.get_by_role("radio", name=place).check()
        said = ear.press("بررسی کن")
    else:
        said = ear.press("سور نیست" if kind == "sur" else "هیچ‌کس")
    assert re.match("درست (است|نیست).{20}", said)


def play_by_ear(ear):
    card = ear.cards("radio", "دست تو")[0]
    table = ear.cards("checkbox", "زمین") if ear.page.get_by_role("checkbox").count() else []
    ear.pick(card, "radio")
    for each in next(iter(oracle.captures(card, table)), []):
        ear.pick(each)
    return ear.press("تأیید کن")


def test_a_round_by_ear(page):
    ear = Listener(page)
    page.goto("/play/")
    page.get_by_text("بیشتر").click()
    page.get_by_role("radio", name="چهارنفره").check()
    page.get_by_role("button", name="پخش کن").last.click()
    page.get_by_role("button", name="میز را برایم بخوان").focus()
    read_out = ear.press("میز را برایم بخوان")
    assert all(NAMES[card] in read_out for card in ear.cards("checkbox") + ear.cards("radio"))
    for _turn in range(12):
        said = play_by_ear(ear)
        movers = re.findall(r"(شیرین|نیما|لیلا) [^.]*? (?:انداخت|برداشت)\.", said)
        assert movers == ["شیرین", "نیما", "لیلا"]
    assert re.search("امتیاز.*(بردی|شدی)", said)
