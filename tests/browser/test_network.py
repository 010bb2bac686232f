"""Slow and absent networks."""

import gzip

import pytest
from playwright.sync_api import expect
from rjsmin import jsmin

from tests.browser.acts import press, weights


def test_weights(page, settings):
    found = weights(page)
    assert 60 < found["a first lesson"] < 120
    assert 60 < found["a first table"] < 150
    assert found["a later lesson"] <= 30
    assert found["an answer"] <= 10
    assert found["a late move"] < 5
    scripts = settings.BASE_DIR.glob("static/js/*.js")
    served = [page.request.get(f"/static/js/{script.name}") for script in scripts]
    assert all(reply.ok for reply in served)
    # The worker's code, without the list of lessons and files that is written into it.
    worker = jsmin((settings.BASE_DIR / "templates/site/service_worker.js").read_bytes())
    bodies = [worker, *(reply.body() for reply in served)]
    assert sum(len(gzip.compress(body)) for body in bodies) < 20_000


def test_the_weight_of_what_only_a_circles_members_fetch(page, settings):
    scripts = settings.BASE_DIR.glob("static/js/circles/*.js")
    served = [page.request.get(f"/static/js/circles/{script.name}") for script in scripts]
    assert all(reply.ok for reply in served)
    assert 0 < sum(len(gzip.compress(reply.body())) for reply in served) < 1_500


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


def test_an_answer_waits_for_the_network_and_then_goes_on(page):
    page.goto("/exercises/find-the-sur/")
    page.locator(".hand input").first.check()
    page.context.set_offline(True)
    press(page, "#question form .button")
    expect(page.locator("#notice")).to_contain_text("اینترنت وصل نیست")
    expect(page.locator(".hand input").first).to_be_checked()
    page.context.set_offline(False)
    expect(page.locator(".verdict")).to_be_visible()
