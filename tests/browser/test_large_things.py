"""A position that is too large to solve, and a download of many pieces, by touch."""

import json

import pytest
from playwright.sync_api import expect

from game.arena.costs import crowded_round
from game.rules.puzzle_codes import write_puzzle
from tests.browser.acts import press
from tutorial.learners.views.data import CHUNK_BYTES
from tutorial.puzzles import bank

VIEW = crowded_round().view(0)
NOTE = {"": "این جواب تخمینی است", "/en": "this is an estimate"}


@pytest.mark.parametrize("prefix", NOTE)
def test_each_move_of_a_crowded_last_deal_is_called_an_estimate(page, prefix):
    page.goto(f"{prefix}/analysis/{VIEW}/")
    expect(page.locator(".verdict")).to_contain_text(NOTE[prefix])
    press(page, ".ranking li:last-child a")
    expect(page.locator(".verdict")).to_contain_text(NOTE[prefix])
    press(page, "[data-line]")
    expect(page.locator(".playout li[aria-current]")).to_be_visible()


def test_a_crowded_puzzle_is_given_up_and_its_answer_is_called_an_estimate(page):
    page.goto(f"/en/puzzles/p/{write_puzzle(VIEW)}/")
    press(page, "[name=hint]")
    press(page, "[name=hint][value=answer]")
    expect(page.locator(".verdict")).to_contain_text(NOTE["/en"])


def test_a_long_download_arrives_whole(page):
    page.goto("/en/play/")
    token = next(each["value"] for each in page.context.cookies() if each["name"] == "csrftoken")
    codes = [puzzle.code for puzzle in bank.easiest_first()[:150]]
    for code in codes:
        form = {"hint": "answer", "csrfmiddlewaretoken": token}
        assert page.request.post(f"/puzzles/p/{code}/", form=form, max_redirects=0).status == 302
    page.goto("/en/account/")
    with page.expect_download() as download:
        page.click("a[href*='/data/']")
    saved = download.value.path().read_bytes()
    assert len(saved) > CHUNK_BYTES
    assert [each["code"] for each in json.loads(saved)["puzzle_attempts"]] == codes
