"""The host's copy runs an evening by itself, and keeps in step with the tables when it can."""

from playwright.sync_api import expect

from tests.browser.acts import press
from tests.browser.evenings import NAMES, TABLES, sides_shown, tap_the_winner, type_totals
from tests.browser.phones import SIGN
from tests.browser.together import wait_until


def start_on_the_copy(phone, names):
    """Gives the room's link for the others, whose network is not the phone's and never fails."""
    page, network = phone.open("/evenings/"), phone.network
    page.fill("[name=names]", "\n".join(names))
    press(page, ".new-evening .button")
    room = page.get_attribute("[data-room]", "data-room")
    return room.replace(network.url, f"http://{network.site}")


def test_an_evening_is_run_with_no_network_and_reaches_the_server_later(phone, network, open_page):
    network.fail("is_unreachable")
    phone.context.set_offline(True)
    host = phone.page
    host.clock.install()
    room = start_on_the_copy(phone, NAMES[:3])
    # Long enough for a live page to give up on the server.
    host.clock.run_for(20_000)
    expect(host.locator(".cut-off:visible")).to_have_count(0)
    for stage in range(3):
        if stage:
            press(host, "[name=go_on]")
        (sides,) = sides_shown(host)
        tap_the_winner(host, min(sides, key=NAMES.index))
    expect(host.locator("[data-champion]")).to_contain_text("Sara")
    expect(host.locator(".cut-off:visible, #notice .notice")).to_have_count(0)
    television = open_page(locale="fa")
    assert television.request.get(room).status == 404

    phone.context.set_offline(False)
    network.mend()
    phone.wait_until_sent()
    television.goto(room)
    expect(television.locator("[data-champion]")).to_contain_text("Sara")
    expect(television.locator(".earlier .decided")).to_have_count(3)


def test_the_hosts_copy_hears_the_tables_and_tells_the_television(phone, open_page):
    host, guest, television = phone.page, open_page(locale="fa"), open_page(locale="fa")
    room = start_on_the_copy(phone, NAMES[:3])
    host.evaluate("window.wasNotReloaded = true")
    wait_until(host, lambda: guest.request.get(room).ok)
    television.goto(room)
    guest.goto(room)
    for control in (f"{TABLES} a", "[data-keep-score]", ".lead a.button", ".heading a"):
        press(guest, control)
    type_totals(guest, 13, 7)
    expect(host.locator(".decided .side b")).to_have_text(["۱۳", "۷"])
    assert host.evaluate("window.wasNotReloaded")
    expect(host.locator(SIGN)).to_be_attached()

    press(host, "[name=go_on]")
    expect(television.locator(".now [data-stage='2']")).to_be_visible()
    assert sides_shown(television) == sides_shown(host)
    tap_the_winner(host, sides_shown(host)[0][0])
    expect(television.locator(".now .decided")).to_be_visible()
