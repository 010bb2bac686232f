"""Slow and absent networks."""

import gzip
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.acts import installed, press, weights
from tutorial.bench.process import SERVE, running

KEPT = """async () => (await Promise.all((await caches.keys()).map(async name =>
    (await (await caches.open(name)).keys()).map(kept => new URL(kept.url).pathname)))).flat()"""


def test_weights(page, settings):
    found = weights(page)
    assert 60 < found["a first lesson"] <= 200
    assert found["a later lesson"] <= 30
    assert max(found["an answer"], found["a late move"]) <= 10
    scripts = [
        *settings.BASE_DIR.glob("static/js/*.js"),
        *settings.BASE_DIR.glob("templates/*/*.js"),
    ]
    assert sum(len(gzip.compress(script.read_bytes())) for script in scripts) < 20_000


@pytest.mark.parametrize("path", ["/", "/lessons/sur/", "/exercises/capture/", "/referee/count/"])
def test_nothing_shifts_as_a_page_loads(page, path):
    # A slow processor reads a page in parts, with time to paint between them.
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 8})
    page.goto(path, wait_until="networkidle")
    shifts = """() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({type: "layout-shift", buffered: true});
        return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
    }"""
    assert page.evaluate(shifts) == 0


def test_after_one_visit_every_lesson_reads_offline_and_no_personal_page_is_kept(
    open_page, tmp_path
):
    with running(tmp_path) as server:
        page = open_page(base_url=server.url, service_workers="allow")
        page.goto("/")
        installed(page)
        page.goto("/progress/")
        assert "reading" not in [cookie["name"] for cookie in page.context.cookies()]
        assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    kept = page.evaluate(KEPT)
    assert len([path for path in kept if path.startswith("/lessons/")]) == 20
    assert all(path.startswith(("/lessons/", "/static/", "/offline/")) for path in kept)
    page.goto("/progress/")
    expect(page.locator("h1")).to_have_text("اتصال برقرار نیست")
    page.click("text=شمردن امتیاز")
    expect(page.locator("h1")).to_have_text("شمردن امتیاز")
    assert page.locator(".card use").first.bounding_box()["width"] > 20


def test_a_new_release_replaces_the_kept_pages(open_page, tmp_path):
    names = "() => caches.keys()"
    with running(tmp_path) as server:
        page = open_page(base_url=server.url, service_workers="allow")
        page.goto("/")
        installed(page)
        old = page.evaluate(names)
    # A public address changes every lesson's canonical link, as a release changes its text.
    again = [*SERVE, "--port", str(urlsplit(server.url).port)]
    with running(tmp_path, again, {"CHAHARBARG_URL": "http://localhost"}):
        page.evaluate("""async () => {
            const changed = new Promise(done => navigator.serviceWorker.oncontrollerchange = done);
            await (await navigator.serviceWorker.ready).update();
            await changed;
        }""")
        page.reload()
        new = page.evaluate(names)
    assert len(old) == len(new) == 1
    assert old != new


def test_an_answer_waits_for_the_network_and_then_goes_on(page):
    page.goto("/exercises/find-the-sur/")
    page.locator(".hand input").first.check()
    page.context.set_offline(True)
    press(page, "#question form .button")
    expect(page.locator("#notice")).to_contain_text("اتصال برقرار نیست")
    expect(page.locator(".hand input").first).to_be_checked()
    page.context.set_offline(False)
    expect(page.locator(".verdict")).to_be_visible()
