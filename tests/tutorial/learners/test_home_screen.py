from datetime import timedelta

import pytest

from tests.accounts import score_of, sign_up
from tests.questions import answer, sur_question
from tutorial.learners import home_screen

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) Chrome/150.0.0.0 Mobile Safari/537.36"


def icon_of(client, browser=IPHONE):
    return client.get("/manifest.webmanifest", headers={"User-Agent": browser}).json()["start_url"]


@pytest.fixture
def guest(visitor):
    answer(visitor, sur_question(), "5")
    return visitor


def test_an_iphones_icon_takes_a_guest_along_and_both_stay_that_guest(guest, stranger):
    icon = icon_of(guest)
    assert guest.cookies["guest"].value not in icon
    assert (stranger.get(icon).status_code, score_of(stranger)) == (200, 0)
    stranger.post(icon)
    answer(stranger, sur_question(), "5")
    assert (score_of(stranger), score_of(guest)) == (20, 20)
    assert stranger.get(icon).url == "/"


def test_other_phones_get_a_plain_icon_and_keep_it_for_a_day(guest):
    assert icon_of(guest, ANDROID) == "/"
    for browser, kept in ((ANDROID, "max-age=86400"), (IPHONE, "no-cache")):
        manifest = guest.get("/manifest.webmanifest", headers={"User-Agent": browser})
        assert manifest["Cache-Control"] == f"private, {kept}"


@pytest.mark.parametrize("why", ["cut short", "too old", "signed up", "another is here"])
def test_an_icon_that_cannot_take_anyone_along_opens_the_home_page(
    guest, stranger, monkeypatch, why
):
    if why == "too old":
        monkeypatch.setattr(home_screen, "LASTS", timedelta(days=-1))
    icon = icon_of(guest)[:-6] + "/" if why == "cut short" else icon_of(guest)
    if why == "signed up":
        sign_up(guest)
    if why == "another is here":
        answer(stranger, sur_question(), "0")
    assert (stranger.post(icon).url, score_of(stranger)) == ("/", 0)
