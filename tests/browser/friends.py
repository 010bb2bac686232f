"""Friends at a table, each in a browser of their own."""

from contextlib import contextmanager

from tests.browser.acts import press, settle


def invite(page, name="سارا", prefix="", rules_code="online", **choices):
    """Leaves the host in the waiting room, and gives the link."""
    page.goto(f"{prefix}/play/friend/?rules={rules_code}")
    page.fill("[name=name]", name)
    for field, value in choices.items():
        page.check(f"[name={field}][value='{value}']")
    press(page, "main form .button")
    return page.locator("[data-invite]").get_attribute("href")


def take_a_seat(page, link, name):
    page.goto(link)
    page.fill("[name=name]", name)
    press(page, "main form .button")


@contextmanager
def another_browser(page):
    with page.context.browser.new_context(
        base_url=page.url, reduced_motion="reduce", service_workers="block"
    ) as context:
        yield context.new_page()


def start_with_a_friend(page):
    """Leaves the host at the table, to move. The friend has closed their browser."""
    link = invite(page)
    with another_browser(page) as friend:
        take_a_seat(friend, link, "Ali")
    page.wait_for_selector("#table")
    settle(page)
