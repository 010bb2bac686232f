"""A name is shown as it was typed, wherever it is typed."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from game.referee.models import ScoreSheet
from game.wording.reading.names import as_typed, letter_count, likeness
from tests.accounts import sign_in, sign_up
from tests.conftest import new_visitor
from tests.friends import invite
from tests.pages import downloaded, soup, texts

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
KEPT = ["علی۷۲", "علی72", "ali72", "رأفت", "علي", "مُحَمَّد", "ماه\u200cرخ", "ســـارا", "Sara ❤️"]
KEPT_AT_A_TABLE = [*KEPT, f"بابا {FAMILY}", SCOTLAND, "👍🏽" * 20, FAMILY * 20, "<b>&amp;{name}"]
UNSEEN = [
    "\u3164",
    "\u2800\u2800",
    "\u200c",
    "\u200d \u034f",
    "\u0301",
    "\u202e\x07",
    "\uffa0\ufe0f",
]


def at_a_linked_table(client, name, prefix):
    link = invite(client, players=3, name=name).replace("/en", prefix)
    return texts(soup(client.get(link)), ".chairs b")[0]


def as_a_friend(client, name, prefix):
    link = invite(host := new_visitor(), players=3).replace("/en", prefix)
    client.post(link, {"name": name})
    return texts(soup(host.get(link)), ".chairs b")[1]


def on_one_phone(client, name, prefix):
    page = client.post(f"{prefix}/play/one-phone/", {"player-1": name}, follow=True)
    return texts(soup(page), ".seats .name bdi")[0]


def on_a_score_sheet(client, name, prefix):
    page = client.post(f"{prefix}/referee/match/", {"player-0": name}, follow=True)
    return texts(soup(page), "main bdi")[0]


PLACES = {at_a_linked_table: 1, as_a_friend: 2, on_one_phone: 2, on_a_score_sheet: 1}


@pytest.mark.parametrize("prefix", ["", "/en"])
@pytest.mark.parametrize("shown", PLACES)
def test_a_players_name_is_shown_as_it_was_typed(db, shown, prefix):
    assert [shown(new_visitor(), name, prefix) for name in KEPT_AT_A_TABLE] == KEPT_AT_A_TABLE


@pytest.mark.parametrize(("shown", "number"), PLACES.items())
def test_a_name_that_cannot_be_seen_is_no_name(db, shown, number):
    assert {shown(new_visitor(), name, "/en") for name in UNSEEN} == {f"Player {number}"}


def test_so_it_is_on_a_sheet_that_has_stored_one(visitor):
    url = visitor.post("/en/referee/match/").url
    ScoreSheet.objects.update(players=["\u3164", "بازیکن ۲"])
    assert texts(soup(visitor.get(url)), "main bdi")[:2] == ["Player 1", "Player 2"]


def test_the_upgrade_keeps_the_digits_that_a_persian_name_was_shown_with(visitor):
    visitor.post("/referee/match/", {"player-0": "علی72", "player-1": "ali72"})
    sign_up(visitor, name="علی72")
    sign_up(latin := new_visitor(), name="ali72")
    for app in ("game.referee", "tutorial.learners"):
        migration = import_module(f"{app}.migrations.0004_names_as_typed")
        migration.restore_digits(apps, SimpleNamespace(connection=connection))
    assert ScoreSheet.objects.get().players == ["علی۷۲", "ali72"]
    assert [downloaded(each)["learner"]["name"] for each in (visitor, latin)] == ["علی۷۲", "ali72"]
    assert sign_in(new_visitor(), name="علی72").status_code == 302


@pytest.mark.parametrize("name", KEPT)
def test_an_account_keeps_its_name_as_typed_and_answers_to_it(visitor, name):
    sign_up(visitor, name=f" {name}\u200f")
    assert sign_in(other := new_visitor(), name=name).status_code == 302
    assert downloaded(other)["learner"]["name"] == name
    for page in ("/account/", "/en/account/", "/account/delete/", "/account/code/"):
        assert texts(soup(other.get(page)), "main b bdi") == [name]


@pytest.mark.parametrize("name", ["a" * 21, FAMILY * 21, "a" + "\u200d" * 200 + "b"])
def test_a_long_name_is_refused_and_stays_in_its_field(visitor, name):
    refused = visitor.post("/en/play/friend/", {"name": name})
    assert (refused.status_code, "at most 20 letters" in refused.text) == (422, True)
    assert soup(refused).select_one("[name=name]")["value"] == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Sara\u00a0\t Jan\u200c ", "Sara Jan"),
        ("\u202bسارا\u202c\u2069\u200f", "سارا"),
        ("Sa\x00ra\u3164", "Sara"),
        ("e" + "\u0301" * 90, "e" + "\u0301" * 4),
    ],
)
def test_only_what_draws_nothing_or_covers_the_page_is_dropped(typed, kept):
    assert as_typed(typed) == kept


@given(st.text(st.sampled_from([*"aی۷ \n", *"".join(UNSEEN), *FAMILY]), max_size=12))
def test_a_kept_name_is_kept_again_and_has_something_to_see(typed):
    kept = as_typed(typed)
    assert (as_typed(kept), likeness(kept)) == (kept, likeness(typed))
    assert bool(kept) == any(each in "aی۷👨👩👧👦" for each in typed) == bool(letter_count(kept))
