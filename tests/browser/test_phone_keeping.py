"""Downloading the site, playing on it beside the server, updating it and removing it."""

import json
import re
import shutil
import subprocess
from collections import Counter
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from playwright.sync_api import expect

from tests.browser.acts import deal, play_a_card, play_to_the_end, press, solve_capture
from tests.browser.phones import INSTALLING_MS, PIECES, SIGN, build
from tests.browser.test_accounts import send
from tutorial.bench.process import running

SOURCES = ("game", "tutorial", "templates", "static", "locale")
WORKERS = """async () => {
    const {installing, waiting, active} = await navigator.serviceWorker.getRegistration() ?? {};
    return [installing, waiting, active].map(each => each && new URL(each.scriptURL).pathname);
}"""
STORES = "async () => [...await caches.keys(), ...(await indexedDB.databases()).map(d => d.name)]"
WORKER = "/phone/worker.js"


def release_in(data):
    return json.loads((data / "phone" / "release.json").read_text())


def downloads_of(data):
    return set(re.findall(r'"url": "([^"]+)"', release_in(data)["worker"]))


def pieces_in(requests):
    """Without the worker's two imports, which the browser fetches by itself."""
    return [path for _method, path in requests if re.fullmatch(rf"{PIECES}\w+", path)]


def wait_until(page, is_so):
    for _ in range(INSTALLING_MS // 100):
        if is_so():
            return
        page.wait_for_timeout(100)
    raise AssertionError("it never came about")


def test_the_end_of_a_round_offers_the_site_and_nothing_comes_unasked(new_phone, network, built):
    page = new_phone.start()
    # A match's first round, since the page of a won match offers nothing.
    page.goto("/en/play/?rules=home")
    deal(page, 2, "/en")
    play_to_the_end(page)
    size = f"({round(release_in(built)['size'] / 10**6)} MB)"
    expect(page.locator("[data-offer]")).to_be_visible()
    expect(page.locator("[data-offer]")).to_contain_text(size)
    press(page, "[data-offer] a")
    expect(page.locator("[data-keep]")).to_contain_text(size)
    page.goto("/en/lessons/")
    expect(page.locator("[data-offline-ready]")).to_be_visible(timeout=30_000)
    assert [path for _method, path in network.requests if path.startswith("/phone/")] == []


def test_a_download_outlasts_a_cut_and_a_closed_browser_and_a_game_goes_on(new_phone, network):
    page, arrived = new_phone.start(), []

    def cut_after(count):
        def is_cut(method, path):
            if len(arrived) >= count:
                return bool(pieces_in([(method, path)]))
            arrived.extend(pieces_in([(method, path)]))
            return False

        network.fail("is_unreachable", is_cut)

    deal(page)
    play_a_card(page)
    game = page.url
    cut_after(4)
    page.goto("/offline/")
    page.click("[data-keep]")
    expect(page.locator("[data-when=cut]")).to_be_visible()
    cut_after(10)
    wait_until(page, lambda: len(arrived) >= 10)
    wait_until(page, lambda: page.evaluate(WORKERS)[0] is None)
    new_phone.stop()

    cut_after(1000)
    page = new_phone.start()
    # Any page resumes it.
    page.goto("/lessons/sur/")
    wait_until(page, lambda: page.evaluate(WORKERS)[2] == WORKER)
    new_phone.wait_until_sent()
    assert len(arrived) > 12
    assert [path for path, times in Counter(arrived).items() if times > 1] == []

    network.fail("is_unreachable")
    page = new_phone.restart(game)
    expect(page.locator(".hand input")).to_have_count(3)
    play_a_card(page)
    expect(page.locator(".hand input")).to_have_count(2)


def test_own_play_asks_the_server_only_to_sync(phone, network):
    page = phone.open("/exercises/capture/")
    solve_capture(page)
    page.goto("/lessons/sur/")
    deal(page)
    for _ in range(3):
        play_a_card(page)
    phone.wait_until_sent()
    assert {urlsplit(path).path for _method, path in network.requests} - {WORKER} == {
        "/phone/sync/"
    }


def test_a_sign_shows_until_the_server_has_the_play(phone, network):
    page = phone.open("/play/")
    expect(page.locator(SIGN)).to_be_hidden()
    network.fail("is_unreachable")
    deal(page)
    play_a_card(page)
    expect(page.locator(SIGN)).to_be_visible()
    network.mend()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator(SIGN)).to_be_hidden()
    (game,) = phone.on_the_server()["games"]
    assert len(game["moves"]) == int(page.get_attribute(".board", "data-turn")) > 0


def test_the_download_of_ones_data_holds_what_was_just_played(phone):
    deal(phone.page)
    play_a_card(phone.page)
    (game,) = phone.page.evaluate("fetch('/account/data/').then(reply => reply.json())")["games"]
    assert len(game["moves"]) >= 2


def test_signing_out_warns_of_what_is_unsent_and_clears_the_copy(phone, network):
    page, sign_out = phone.page, "form[action$='/sign-out/'] .button"
    page.goto("/account/sign-up/")
    send(page, name=f"phone {uuid4().hex[:8]}", password="a good password")
    send(page)
    phone.wait_until_sent()
    network.fail("is_unreachable", lambda method, path: path.startswith("/phone/sync/"))
    solve_capture(phone.open("/exercises/capture/"))
    page.goto("/account/")
    press(page, sign_out)
    expect(page.locator("[name=anyway]")).to_be_visible()
    expect(phone.open("/exercises/drills/").locator("[data-score]")).to_have_text("۱۰")

    page.goto("/account/")
    press(page, sign_out)
    press(page, "[name=anyway]")
    expect(page.locator("[name=anyway]")).to_have_count(0)
    network.fail("is_unreachable")
    page = phone.restart("/exercises/capture/")
    solve_capture(page)
    expect(page.locator("[data-score]")).to_have_text("۱۰")


def test_removing_it_frees_the_space_and_leaves_the_progress_on_the_server(phone):
    page = phone.open("/exercises/capture/")
    solve_capture(page)
    phone.wait_until_sent()
    assert page.evaluate(STORES).count("phone") == 2
    press(page, "[name=remove]")
    expect(page.locator("[data-removed]")).to_be_visible()
    wait_until(page, lambda: "phone" not in page.evaluate(STORES))
    page.goto("/exercises/drills/")
    expect(page.locator("[data-score]")).to_have_text("۱۰")
    expect(page.locator(SIGN)).to_have_count(0)
    page.goto("/offline/")
    expect(page.locator("[data-keep]")).to_be_visible()


def test_removing_it_first_sends_what_is_unsent(phone, network):
    network.fail("is_unreachable")
    solve_capture(phone.open("/exercises/capture/"))
    page = phone.open("/offline/")
    page.wait_for_load_state("networkidle")
    network.mend()
    press(page, "[name=remove]")
    expect(page.locator("[data-removed]")).to_be_visible()
    page.goto("/exercises/drills/")
    expect(page.locator("[data-score]")).to_have_text("۱۰")


def test_an_update_fetches_what_changed_and_waits_for_the_table(phone, network, built, tmp_path):
    data, sources = shutil.copytree(built, tmp_path / "data"), tmp_path / "sources"
    for name in SOURCES:
        shutil.copytree(settings.BASE_DIR / name, sources / name)
    with (sources / "static" / "css" / "phone.css").open("a") as styles:
        styles.write("body { --release: second; }\n")
    build(data, PYTHONPATH=str(sources))
    changed = downloads_of(data) - downloads_of(built)
    assert 0 < len(changed) < 8

    def release_shown():
        return page.evaluate("getComputedStyle(document.body).getPropertyValue('--release')")

    with running(data, environment={"PYTHONPATH": str(sources)}, log=subprocess.DEVNULL) as server:
        network.site = urlsplit(server.url).netloc
        network.fail("is_unreachable", lambda method, path: path.startswith("/phone/sync/"))
        page = phone.page
        deal(page)
        game = page.url
        page.evaluate("navigator.serviceWorker.getRegistration().then(each => void each.update())")
        wait_until(page, lambda: page.evaluate(WORKERS)[1])
        fetched = {path for _method, path in network.requests} & downloads_of(data)
        assert {path for path in fetched if not path.endswith(".js")} == changed

        phone.open(game)
        play_a_card(page)
        other = phone.open("/lessons/", phone.context.new_page())
        play_a_card(page)
        other.close()
        phone.open(game)
        assert page.evaluate(WORKERS)[1] == WORKER
        assert release_shown() == ""

        network.fail("is_unreachable")
        phone.open("/lessons/")
        wait_until(page, lambda: not page.evaluate(WORKERS)[1])
        phone.open(game)
        assert release_shown() == "second"
        expect(page.locator(".hand input")).to_have_count(2)
        expect(page.locator(SIGN)).to_be_visible()
