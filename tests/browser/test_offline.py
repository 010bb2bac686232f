"""Reading behind a gateway that fails while the phone says it is online."""

import pytest
from playwright.sync_api import expect

from tests.browser.acts import deal, press

STORED = """async () => (await Promise.all((await caches.keys()).map(async name =>
    (await (await caches.open(name)).keys()).map(kept => new URL(kept.url).pathname)))).flat()"""
SUR, NO_CONNECTION, LOG_IN = "سور", "اینترنت وصل نیست", "Sign in to this network"


@pytest.fixture
def page(open_page, gateway):
    return open_page(base_url=gateway.url, service_workers="allow")


def store_lessons(page, prefix=""):
    page.goto(f"{prefix}/lessons/")
    expect(page.locator("[data-offline-ready]")).to_be_visible(timeout=30_000)


def title_at(page, path):
    page.goto(path)
    return page.inner_text("h1")


def test_lessons_outlast_every_fault_in_both_languages(page, gateway):
    store_lessons(page)
    store_lessons(page, "/en")
    stored = page.evaluate(STORED)
    assert len([path for path in stored if "/lessons/" in path]) == 42
    assert all(
        path.removeprefix("/en").startswith(("/lessons/", "/static/", "/offline/"))
        for path in stored
    )
    assert "reading" not in [cookie["name"] for cookie in page.context.cookies()]
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    devtools.send("Network.clearBrowserCache")

    for fault, elsewhere in [
        ("asks_to_log_in", LOG_IN),
        ("is_unreachable", NO_CONNECTION),
        ("answers_502", NO_CONNECTION),
    ]:
        gateway.fail(fault)
        assert title_at(page, "/lessons/sur/?utm_source=x") == SUR, fault
        assert title_at(page, "/") == elsewhere, fault
    for pasted in ("/lessons/sur", "/lessons/sur/،", "/lessons/sur).", "/lessons/sur/steps/3/"):
        assert title_at(page, pasted) == SUR, pasted
    assert title_at(page, "/en/progress/") == "No connection"
    page.click(".rows a[href='/en/lessons/scoring/']")
    assert page.locator(".card use").first.bounding_box()["width"] > 20
    # Only a page whose every module has run enables htmx.
    expect(page.locator("body:not([hx-disable])")).to_be_visible()

    expect(page.locator(".lesson > .actions .button")).to_have_text("Answer three questions")
    page.evaluate("""() => void setTimeout(() => document.body.appendChild(
        Object.assign(document.createElement("form"), {method: "post"})).submit())""")
    expect(page.locator("h1")).to_have_text("502 Bad Gateway")


def test_a_hanging_network_gives_way_to_the_stored_pages_until_it_answers(page, gateway):
    store_lessons(page)
    titles = {"/": NO_CONNECTION, "/lessons/": NO_CONNECTION, "/lessons/sur/?utm_source=x": SUR}
    tabs = {path: page.context.new_page() for path in titles}
    gateway.fail("hangs")
    for path, tab in tabs.items():
        tab.evaluate("url => void setTimeout(() => location.assign(url))", gateway.url + path)
    for path, tab in tabs.items():
        expect(tab.locator("h1")).to_have_accessible_name(titles[path], timeout=10_000)
    gateway.mend()
    tabs["/lessons/"].evaluate("dispatchEvent(new Event('online'))")
    expect(tabs["/lessons/"].locator("h1")).to_have_text("درس‌ها")


def test_what_came_is_kept_and_an_older_copy_serves_until_the_rest_does(page, gateway):
    page.goto("/robots.txt")
    page.evaluate("""async () => {
        const older = await caches.open("fa older");
        for (const path of ["/lessons/sur/", "/lessons/scoring/"]) {
            await older.put(path, new Response(new Blob(["<h1>Older</h1>"], {type: "text/html"})));
        }
        await navigator.serviceWorker.register("/service-worker.js");
    }""")
    gateway.fail("asks_to_log_in", lambda method, path: path == "/lessons/sur/")
    page.goto("/lessons/")
    page.evaluate("""() => new Promise(done =>
        navigator.serviceWorker.addEventListener("message", () => done()))""")
    expect(page.locator("[data-offline-ready]")).to_be_hidden()
    gateway.fail("is_unreachable")
    assert title_at(page, "/lessons/scoring/") == "شمردن امتیاز"
    assert title_at(page, "/lessons/sur/") == "Older"

    gateway.mend()
    gateway.requests.clear()
    store_lessons(page)
    assert {path for _method, path in gateway.requests if "/lessons/" in path} == {
        "/lessons/",
        "/lessons/sur/",
    }
    assert "fa older" not in page.evaluate("caches.keys()")


@pytest.mark.parametrize(
    ("stored", "wanted", "needs", "title"),
    [
        ("", "/en", "برای نسخهٔ انگلیسی باید یک بار به اینترنت وصل شوی", "Sur"),
        ("/en", "", "Persian needs the network once", SUR),
    ],
)
def test_a_language_that_is_not_stored_says_so_and_opens_later(
    page, gateway, stored, wanted, needs, title
):
    store_lessons(page, stored)
    page.goto(f"{stored}/lessons/sur/#homes")
    gateway.fail("is_unreachable")
    press(page, ".top [data-language]")
    expect(page.get_by_role("heading")).to_have_accessible_name(needs)
    press(page, "main .button:visible")
    expect(page.locator(".lesson")).to_be_visible()
    assert page.url == f"{gateway.url}{stored}/lessons/sur/#homes"
    press(page, ".top [data-language]")
    expect(page).to_have_title(needs)
    press(page, ".top [data-language]")
    gateway.mend()
    expect(page.locator("h1")).to_contain_text(title)
    assert page.url == f"{gateway.url}{wanted}/lessons/sur/#homes"


@pytest.mark.parametrize(
    ("path", "wanted"), [("/progress/", "/en/progress/"), ("/offline/", "/en/offline/")]
)
def test_the_offline_page_goes_on_after_a_change_of_language(page, gateway, path, wanted):
    store_lessons(page)
    gateway.fail("is_unreachable")
    assert title_at(page, path) == NO_CONNECTION
    press(page, ".top [data-language]")
    page.press(".skip", "Enter")
    gateway.mend()
    expect(page.locator("[data-probe]")).to_have_count(0)
    assert page.url.partition("#")[0] == gateway.url + wanted


def test_the_offline_address_is_where_the_site_is_kept(page, gateway):
    store_lessons(page)
    assert title_at(page, "/en/offline/") == "Play with no internet"
    assert page.url == f"{gateway.url}/en/offline/"
    expect(page.locator("[data-keeping]")).to_contain_text("cannot be downloaded just now")


@pytest.mark.parametrize("taps_again", [False, True])
def test_a_download_that_waited_for_the_network_says_that_it_has_gone_ahead(
    page, gateway, taps_again
):
    store_lessons(page)
    deal(page)
    page.goto("/account/")
    gateway.fail("is_unreachable")
    press(page, "a[href*='/account/data/']")
    expect(page.locator("h1")).to_have_accessible_name(NO_CONNECTION)
    with page.expect_download():
        gateway.mend()
        if taps_again:
            page.click("main .button:visible")
    expect(page.locator("h1")).to_have_accessible_name("اینترنت وصل شد")
    press(page, "main .button:visible")
    assert page.url == f"{gateway.url}/"
