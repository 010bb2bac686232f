"""The referee, by tapping."""

from random import Random

import pytest
from playwright.sync_api import expect

from game.rules.tallies import Tally
from tests.browser.acts import press, settle
from tests.browser.taps import enter_round, follow, start_sheet


def on_screen(page):
    table, card = (page.input_value(f"[name={name}]") for name in ("table", "card"))
    moves = page.eval_on_selector_all("[data-move]", "all => all.map(each => ({...each.dataset}))")
    return table, card, [(move["move"], move["sur"]) for move in moves]


def tap_keys(page, keys):
    for name, value in keys:
        page.click(f"[name=tap-{name}][value='{value}']")
    expect(page.locator("#ruling.outdated")).to_have_count(0)
    return on_screen(page)


def test_the_keypad_rules_on_the_cards_tapped_and_on_the_same_screen(page):
    page.goto("/referee/captures/")
    assert tap_keys(page, [("card", "۶"), ("table", "۵")]) == ("۵", "۶", [("6C:5C", "5")])
    expect(page.locator(".pattern")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0
    keys = [("table", ""), ("table", "۶"), ("table", "شاه"), ("table", "۹"), ("card", "۵")]
    assert tap_keys(page, [*keys, ("table", "")]) == ("۶، شاه", "۵", [("5C:6C", "0")])

    page.route("**/captures/?*", lambda route: route.abort())
    page.click("[name=tap-table][value='']")
    expect(page.locator(".pattern")).to_be_hidden()


@pytest.mark.parametrize("typed", ["دو+تا+پنج,%0A6h+", "+خشت+۱۰،+"], ids=["ranks", "suits"])
def test_the_keypad_gives_the_same_without_javascript(open_page, typed):
    scripted, plain = open_page(), open_page(java_script_enabled=False)
    for page in (scripted, plain):
        page.goto(f"/referee/captures/?table={typed}")
    rng = Random(3)
    for _ in range(9):
        key = rng.choice(
            [("table", each) for each in ("", "دل", "پیک", "۲", "بی‌بی")] + [("card", "۹")]
        )
        with plain.expect_navigation():
            plain.click(f"[name=tap-{key[0]}][value='{key[1]}']")
        assert tap_keys(scripted, [key]) == on_screen(plain)


@pytest.mark.parametrize("has_script", [True, False], ids=["scripted", "plain"])
def test_a_round_takes_nine_taps_and_back_cannot_overwrite_it(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    start_sheet(page, "home")
    assert enter_round(page, [Tally(8, 2, 2, 1, 1, surs=2), Tally(5, 2, 2, surs=1)]) == 9
    page.go_back()
    expect(page.locator("[data-saved]")).to_be_visible()
    page.check("[name=clubs-0][value='5']")
    page.click("[data-save]")
    expect(page.locator("[name=sure]")).to_be_in_viewport()
    follow(page, "button[formaction]")
    expect(page.locator("[data-score]")).to_contain_text(["۲۱", "۴", "۳۵", "۱۵"])


def test_a_count_fills_in_the_last_share_and_outlives_a_look_at_the_rules(page):
    page.goto("/referee/count/")
    page.check("[name=clubs-0][value='8']")
    expect(page.locator("[data-remainder=clubs]")).to_have_text("۵")
    press(page, "main form .button")
    expect(page.locator("[data-total]")).to_have_text(["۷", "۱۳"])
    expect(page.locator(".podium")).to_be_in_viewport()
    page.check("[name=aces-0][value='1']")
    expect(page.locator("#result")).to_have_count(0)
    page.reload()
    page.check("[name=two_of_clubs][value='1']")
    follow(page, ".rules-line a")
    follow(page, "[name=for]")
    chosen = page.eval_on_selector_all(":checked", "all => all.map(each => each.value)")
    assert chosen == ["8", "1", "1", "0", "0"]
    expect(page.locator("#result, .message")).to_have_count(0)


def test_choosing_partners_keeps_the_names_and_four_names_stay_whole(page):
    page.goto("/en/referee/match/")
    page.fill("[name=player-0]", "Mohammadreza")
    page.fill("[name=player-1]", "Amirhossein")
    expect(page.locator("[name=player-2]")).to_be_hidden()
    page.click("[for=seating-partners]")
    page.fill("[name=player-2]", "Gholamreza")
    page.fill("[name=player-3]", "Fatemeh")
    page.click("[for=seating-4]")
    follow(page, "main form .button")
    enter_round(page, [Tally(4, 1, 1, 1, 1), *[Tally(3, 1, 1)] * 3])
    expect(page.locator(".ledger thead th").first).to_have_text("Mohammadreza")
    lines = page.eval_on_selector_all(
        "main bdi", "all => all.map(each => each.getClientRects().length)"
    )
    assert set(lines) == {1}


def test_the_rules_page_links_and_applies_what_is_ticked(page):
    page.goto("/en/referee/captures/?table=jh&card=js")
    follow(page, ".rules-line a")
    page.check("[name=jack_sur]")
    expect(page.get_by_text("Link to these rules").locator("visible=true")).to_have_count(1)
    link = page.get_attribute("[data-share]", "href")
    assert page.request.get(link).url.endswith("/en/rules/home.jack-sur/")
    follow(page, "[name=for]")
    settle(page)
    assert on_screen(page) == ("jh", "js", [("JS:JH", "10")])


@pytest.mark.parametrize("has_script", [True, False], ids=["scripted", "plain"])
@pytest.mark.parametrize(
    ("path", "field", "cards"),
    [("referee/captures", "table", ".cards"), ("analysis", "hand", ".played")],
    ids=["referee", "analysis board"],
)
def test_a_suit_tapped_first_waits_for_its_rank(open_page, has_script, path, field, cards):
    page = open_page(java_script_enabled=has_script)
    page.goto(f"/en/{path}/")
    for key in ("diamonds", "10", "clubs"):
        page.click(f"[name=tap-{field}][value='{key}']")
    expect(page.locator("#ruling")).to_contain_text("Which card of clubs?")
    page.click(f"[name=tap-{field}][value='2']")
    expect(page.locator("#ruling .message")).to_have_count(0)
    shown = page.locator(f".as-read {cards} .card")
    expect(shown).to_have_count(2)
    names = [card.get_attribute("aria-label") for card in shown.all()]
    assert names == ["10 of diamonds", "2 of clubs"]


@pytest.mark.parametrize(
    ("path", "field"),
    [("referee/captures", "card"), ("analysis", "hand")],
    ids=["referee", "board"],
)
def test_a_capital_that_the_phone_supplied_is_asked_about(page, path, field):
    page.goto(f"/en/{path}/")
    page.fill(f"[name={field}]", "6")
    page.fill("[name=table]", "A 5 of clubs")
    expect(page.locator("[data-reading]")).to_have_count(2)
    follow(page, "[data-reading]:not(:has-text('ace'))")
    expect(page.locator("[name=table]")).to_have_value("5 of clubs")
    expect(page.locator(".as-read .card")).to_have_count(2)


@pytest.mark.parametrize("has_script", [True, False], ids=["scripted", "plain"])
def test_switching_cancelling_on_asks_whose_surs_were_left(open_page, has_script):
    page = open_page(java_script_enabled=has_script)
    start_sheet(page, "online.4")
    enter_round(page, [Tally(4, 1, 1, 1, 1, surs=2), *[Tally(3, 1, 1, surs=1)] * 2, Tally(3, 1, 1)])
    follow(page, ".rules-line a")
    page.check("[name=surs_cancel]")
    follow(page, "main .actions .button")
    expect(page.locator("[data-match-winner]")).to_have_count(0)
    expect(page.locator("[data-unsettled] a")).to_be_in_viewport()
    follow(page, "[data-unsettled] a")
    expect(page.locator("[data-unsettled]")).to_be_in_viewport()
    for side in (1, 2):
        page.check(f"[name=surs-{side}][value='0']")
    expect(page.locator("[data-unsettled]")).to_be_visible()
    follow(page, "[data-save]")
    expect(page.locator("[data-total]")).to_have_text(["۲۴", "۲", "۲", "۲"])
    expect(page.locator("[data-unsettled], [data-marked]")).to_have_count(0)
