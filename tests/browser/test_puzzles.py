from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.bots.analysis import analyse
from game.coach import Theme
from tests.browser.acts import press
from tests.browser.puzzles import in_order, solve_by_tapping, view_shown
from tests.puzzles import address, banked, best_move, worst_move
from tutorial.puzzles import bank

FRAMES = """selector => {
    const card = document.querySelector(selector), animations = document.getAnimations();
    return [0, 1000, 3000].map(time => {
        for (const each of animations) { each.pause(); each.currentTime = time; }
        const {visibility, opacity} = getComputedStyle(card);
        return visibility === "visible" && opacity === "1";
    });
}"""
WATCH_THE_TABLE = """() => {
    window.played = new Set();
    new MutationObserver(() => {
        for (const card of document.querySelectorAll(".playing .lying [data-lying]")) {
            played.add(card.dataset.lying);
        }
    }).observe(document.body, {childList: true, subtree: true});
}"""
REPLAY = """() => {
    const {classList} = document.querySelector("#table.arriving");
    classList.remove("arriving");
    document.getAnimations();
    classList.add("arriving");
}"""


@pytest.mark.parametrize(
    ("prefix", "choose", "verdict"), [("", worst_move, "wrong"), ("/en", best_move, "right")]
)
def test_a_small_phone_shows_the_question_and_then_the_verdict(page, prefix, choose, verdict):
    page.goto(f"{prefix}/puzzles/themes/guarding/")
    for part in (".board", ".unseen-cards"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    asked = view_shown(page)
    solve_by_tapping(page, choose)
    for part in (f".verdict.{verdict}", ".next-step a", ".board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".why .story").first).to_be_hidden()
    page.click(".why summary")
    expect(page.locator(".why .story").first).to_be_visible()
    page.reload()
    expect(page.locator(f".verdict.{verdict}")).to_be_visible()
    press(page, ".next-step a")
    expect(page.locator("form.move")).to_be_visible()
    assert view_shown(page) != asked


def test_a_last_deal_is_acted_out_to_its_end(open_page):
    page = open_page(reduced_motion="no-preference")
    page.goto(address(banked(Theme.LAST_DEAL, lambda view: len(view.hand) == 2)))
    solve_by_tapping(page)
    expect(page.locator(".verdict.right .verdict-title")).to_be_in_viewport()


def test_the_reply_to_a_miss_plays_out_before_the_verdict(open_page):
    page = open_page(reduced_motion="no-preference")
    page.goto(address(banked()))
    view = view_shown(page)
    move = worst_move(view)
    reply = analyse(view).option(move).replies[0].move
    page.evaluate(WATCH_THE_TABLE)
    solve_by_tapping(page, worst_move)
    expect(page.locator(".verdict.wrong")).to_be_in_viewport(ratio=1)
    assert page.evaluate("[...played]") == [str(move.card), str(reply.card)]


def test_the_opponents_capture_is_played_first(open_page):
    page = open_page(reduced_motion="no-preference")
    page.goto(address(banked(fits=lambda view: view.board.history[-1].move.taken)))
    page.evaluate(REPLAY)
    assert page.evaluate(FRAMES, ".leaving .noted .card") == [False, True, False]


def test_it_works_without_a_script(open_page):
    page = open_page(java_script_enabled=False)
    page.goto(address(banked()))
    for card in in_order(best_move(view_shown(page))):
        page.check(f".move [value='{card}']")
    page.click(".own-seat .button")
    expect(page.locator(".verdict.right .verdict-title")).to_be_in_viewport()


def test_yesterdays_puzzle_leads_to_todays(page):
    page.goto("/en" + address(bank.daily(timezone.localdate() - timedelta(1))))
    expect(page.locator("h1")).to_have_text("Yesterday’s puzzle")
    press(page, "main a[href$='/daily/']")
    page.reload()
    expect(page.locator("h1")).to_have_text("Daily puzzle")
