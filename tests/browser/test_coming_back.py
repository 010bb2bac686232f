"""Coming to a page by a link, after having been there or after the link has been through a chat."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import press, settle
from tests.browser.taps import follow, start_sheet

COUNTS = {"clubs-0": 8, "aces-0": 2, "jacks-0": 2, "ten_of_diamonds": 1, "two_of_clubs": 0}


@pytest.fixture
def page(open_page, gateway):
    return open_page(base_url=gateway.url)


def count_a_round(page):
    follow(page, ".lead a.button")
    for name, value in COUNTS.items():
        page.check(f"[name={name}][value='{value}']")


def lose_the_reply(page, gateway, button):
    gateway.fail("loses_the_reply", lambda method, path: method == "POST")
    press(page, button)
    expect(page.locator("[data-retry]")).to_be_visible()
    gateway.mend()


def names(page):
    settle(page)
    return [page.input_value(f"[name=player-{seat}]") for seat in (0, 1)]


def test_a_form_sent_on_a_later_visit_is_no_repeat_of_one_whose_reply_was_lost(page, gateway):
    page.goto("/referee/match/")
    lose_the_reply(page, gateway, "main form .button")
    page.goto("/referee/")
    follow(page, "main a[href*='/match/'][href*='-']")
    sheet = page.url
    count_a_round(page)
    lose_the_reply(page, gateway, "[data-save]")
    other_tab = page.context.new_page()
    other_tab.goto(f"{sheet}1/")
    other_tab.click("main > details summary")
    follow(other_tab, ".danger")

    page.goto(sheet)
    follow(page, ".lead a.button")
    settle(page)
    follow(page, "[data-save]")
    expect(page.locator("[data-score]")).to_contain_text(["۱۳", "۷"])
    start_sheet(page, "home")
    assert page.url != sheet


def test_entries_outlive_a_change_of_rules_and_never_pass_for_what_is_saved(page):
    page.goto("/referee/match/")
    page.fill("[name=player-0]", "مریم")
    page.fill("[name=player-1]", "رضا")
    follow(page, ".rules-line a")
    page.check("[name=players][value=partners]")
    follow(page, "[name=for]")
    assert names(page) == ["مریم", "رضا"]
    expect(page.locator("#seating-partners")).to_be_checked()
    follow(page, "main form .button")
    sheet = page.url

    page.goto("/referee/match/")
    page.fill("[name=player-0]", "سارا")
    page.goto(f"{sheet}again/")
    assert names(page) == ["مریم", "رضا"]
    page.goto(f"{sheet}rules/")
    page.uncheck("[name=surs_cancel]")

    page.goto(sheet)
    count_a_round(page)
    follow(page, ".rules-line a")
    settle(page)
    expect(page.locator("[name=surs_cancel]")).to_be_checked()
    follow(page, "main .actions .button")
    expect(page.locator("[name=clubs-0][value='8']")).to_be_checked()


def ticked(page):
    settle(page)
    return page.eval_on_selector_all(
        "main :checked", "all => all.map(each => each.name + each.value)"
    )


def switch_language(page):
    follow(page, "[data-language]")


@pytest.mark.parametrize("for_a_sheet", [False, True])
def test_ticked_rules_outlive_a_reload_and_a_change_of_language(page, for_a_sheet):
    if for_a_sheet:
        start_sheet(page, "home")
    page.goto(f"{page.url}rules/" if for_a_sheet else "/rules/?preset=home")
    untouched = ticked(page)
    page.check("[name=jack_sur]")
    page.uncheck("[name=surs_cancel]")
    page.check("[name=target][value='64']")
    chosen = ticked(page)
    for leave in (page.reload, lambda: switch_language(page), page.reload):
        leave()
        assert ticked(page) == chosen
    link = page.get_attribute("[data-share]", "href")
    assert "jack-sur" in page.request.get(link).url
    follow(page, "main nav a[href*=home]")
    assert ticked(page) == untouched


@pytest.mark.parametrize("path", ["/play/friend/", "/play/one-phone/", "/referee/match/"])
def test_a_form_outlives_a_change_of_language(page, path):
    page.goto(path)
    page.fill("main [type=text]", "مریم")
    page.locator("[name=players][value='3']").dispatch_event("click")
    chosen = ticked(page)
    switch_language(page)
    assert (ticked(page), page.input_value("main [type=text]")) == (chosen, "مریم")


@pytest.mark.parametrize("at_first", ["2", "partners"])
def test_partners_chosen_on_the_rules_page_beat_an_earlier_tick(page, at_first):
    page.goto(f"/referee/match/?players={at_first}")
    page.click("[for=seating-4]")
    follow(page, ".rules-line a")
    expect(page.locator("[name=players][value='4']")).to_be_checked()
    page.check("[name=players][value=partners]")
    follow(page, "[name=for]")
    settle(page)
    follow(page, "main form .button")
    assert page.request.get("/account/data/").json()["score_sheets"][0]["rules"]["partners"]


def test_the_lobby_keeps_what_the_rules_page_or_a_link_does_not_settle(page):
    page.goto("/play/")
    page.check("[name=level][value=expert]")
    page.click(".more > summary")
    page.check("[name=players][value='3']")
    follow(page, "main a[href*='for=play']")
    page.check("[name=players][value=partners]")
    follow(page, "[name=for]")
    assert {"levelexpert", "players4", "partnerson"} <= set(ticked(page))
    page.goto("/play/?level=casual")
    assert "levelcasual" in ticked(page)


@pytest.mark.parametrize("path", ["/play/friend/", "/play/one-phone/"])
@pytest.mark.parametrize(("players", "seating"), [("3", "3"), ("4", "partners")])
def test_the_rules_page_starts_from_what_was_ticked(page, path, players, seating):
    page.goto(path)
    page.click(".more > summary")
    for name, value in {"players": players, "rules": "home", "length": "round"}.items():
        page.check(f"[name={name}][value='{value}']")
    follow(page, "main a[href*='for=']")
    assert set(ticked(page)) == {
        *(f"players{seating}", "target"),
        *("surs_cancelon", "sur_limit50", "clean_openingon"),
    }
    follow(page, "[name=for]")
    assert f"players{players}" in ticked(page)


def test_back_from_the_other_language_brings_the_newer_entries(page):
    page.goto("/en/play/friend/")
    page.fill("[name=name]", "Old")
    page.evaluate("window.wasFrozen = true")
    switch_language(page)
    page.fill("[name=name]", "New")
    page.go_back(wait_until="commit")
    page.wait_for_function("() => document.documentElement.lang === 'en' && !window.wasFrozen")
    settle(page)
    assert page.input_value("[name=name]") == "New"


def test_an_old_tick_never_changes_a_setting_back(page):
    page.goto("/settings/")
    page.check("[name=print][value=large]")
    page.click("[data-flip-print]")
    page.reload()
    assert "printnormal" in ticked(page)


@pytest.mark.parametrize("stuck", ["،", ").", "?utm_source=x"])
def test_a_link_opens_at_its_anchor_whatever_is_stuck_to_it(page, stuck):
    page.goto(f"/lessons/glossary/#jack-sur{stuck}")
    expect(page.locator("#jack-sur:target")).to_be_in_viewport()
