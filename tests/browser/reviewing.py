"""A round whose first move misses a sur, loaded from its record."""

from game.rules.record_text import write_record
from tests.browser.acts import press
from tests.game.review.rounds import missed_sur


def open_review(page, prefix="", record=None):
    page.goto(f"{prefix}/play/load/")
    page.fill("[name=text]", record or write_record(missed_sur(), 0))
    press(page, "main form .button")
    page.wait_for_selector(".answer")
