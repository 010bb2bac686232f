"""An account's whole life, by tapping."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.acts import deal, press


def send(page, **fields):
    for name, value in fields.items():
        page.fill(f"main [name={name}]", value)
    press(page, "main form button")


def test_from_signing_up_to_deleting(open_page):
    phone, tablet, name = open_page(), open_page(), f"O'Neil {uuid4().hex[:6]} 🌸"
    phone.goto("/account/sign-up/")
    send(phone, name=name, password="first password")
    code = phone.inner_text("[data-recovery-code]")
    phone.reload()
    expect(phone.locator("[data-recovery-code]")).to_have_text(code)
    send(phone)
    phone.wait_for_url("/progress/")

    tablet.goto("/account/password/")
    press(tablet, "main a[href*='/recover/']")
    send(tablet, name=name, code=code, password="second password")
    expect(tablet.locator("[data-recovery-code]")).not_to_have_text(code)
    send(tablet)
    tablet.wait_for_url("/account/password/")
    send(tablet, password="second password", new_password="third password")
    expect(tablet.locator(".message.success")).to_be_visible()

    press(tablet, "main a[href$='/delete/']")
    press(tablet, "[name=sure]")
    send(tablet)
    expect(tablet.locator(".message.success")).to_contain_text("O'Neil")


def test_a_mistyped_code_resets_nothing_and_says_so(page):
    name = f"Sara {uuid4().hex[:6]}"
    page.goto("/en/account/sign-up/")
    send(page, name=name, password="first password")
    page.goto("/en/account/recover/")
    send(page, name=name, code="1" * 20, password="first password")
    expect(page.locator("main")).to_contain_text("do not match")
    expect(page.locator(".message.success")).to_have_count(0)


def test_a_reload_before_a_sign_ins_reply_says_where_the_progress_is(open_page, gateway):
    other, page, name = open_page(), open_page(base_url=gateway.url), f"Sara {uuid4().hex[:6]}"
    other.goto("/account/sign-up/")
    send(other, name=name, password="first password")
    send(other)
    deal(page)
    page.goto("/en/account/sign-in/")
    gateway.fail("loses_the_reply", lambda method, path: method == "POST")
    send(page, name=name, password="first password")
    gateway.mend()
    page.reload()
    expect(page.locator("main .message")).to_contain_text("None of it is lost")
    press(page, ".own-progress")
    press(page, "main .message a")
    send(page, name=name, password="first password")
    page.wait_for_url("/en/progress/")
    expect(page.locator("main .message")).to_have_count(0)
    assert len(page.request.get("/account/data/").json()["games"]) == 1
