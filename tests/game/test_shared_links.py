"""Links that have been through a chat or an email."""

from urllib.parse import quote

import pytest

from tests.pages import soup
from tests.questions import question

STUCK = ["،", ".", ")", "؟", "!", "».", "…", ",", ":", "*", "\u200f", " ", "🙂", "،مرسی", '">']


def opened(client, link):
    response = client.get(link, follow=True)
    assert response.status_code == 200, link
    return response.wsgi_request


@pytest.mark.parametrize("path", ["/lessons/sur/", "/en/", "/rules/home.4.to-63/", "/en/referee/"])
def test_punctuation_after_a_path_is_dropped(visitor, path):
    for stuck in STUCK:
        for link in (path + quote(stuck), path[:-1] + quote(stuck), path + quote(quote(stuck))):
            assert visitor.get(link)["Location"] == path, link


@pytest.mark.parametrize(
    "link",
    [
        "/lessons/sur/_",
        "/lessons/sur//",
        "/lessons/sur،/",
        "/lessons/sur/رو ببین",
        "/lessons/sur/&utm_source=chat",
        "/lessons/sur/%23jack-sur",
        "/lessons/sur/](https://example.org/lessons/sur/)",
        "/lessons/sur?fbclid=x،",
    ],
)
def test_other_things_that_stick(visitor, link):
    assert opened(visitor, link).get_full_path() == "/lessons/sur/"


def test_a_signed_link_opens(visitor):
    path = question().link
    for link in (f"{path}،", f"{path[:-1]}.", path.replace(":", "%253A"), f"{path}?utm_id=1"):
        assert opened(visitor, link).get_full_path() == path


@pytest.mark.parametrize(
    "tail",
    [
        *(f"?table=5%D9%88%206&card=J&rules=home.4{quote(stuck)}" for stuck in STUCK[::2]),
        "?table=5%D9%88+6&amp;card=J&amp;rules=home.4",
        "?table=5%25D9%2588%25206&card=J&rules=home.4",
        "?table=5%D9%88+6&card=J&rules=home.4?utm_source=a&utm_medium=b",
        "?table=5%D9%88+6&card=J&rules=home.4.&fbclid=a",
        "%3Ftable=5%25D9%2588%25206&card=J&rules=home.4",
    ],
)
def test_a_query_reads_as_it_was_sent(visitor, tail):
    asked = opened(visitor, f"/referee/captures/{tail}").GET.dict()
    assert asked == {"table": "5و 6", "card": "J", "rules": "home.4"}


def test_a_stuck_comma_changes_no_ruling(visitor):
    for query in ("last_deal=0&table=5&card=6،", "table=5&card=6&last_deal=0،"):
        page = soup(visitor.get(f"/referee/captures/?{query}"))
        assert page.select_one("[data-move]")["data-sur"] == "5"


def test_punctuation_that_was_typed_stays(visitor):
    assert opened(visitor, "/search/?q=oh%5B").GET["q"] == "oh["


@pytest.mark.parametrize("link", ["/lessons/نیست/", "/nowhere،", "/%2Fexample.org/،"])
def test_a_wrong_address_is_still_not_found(visitor, link):
    assert visitor.get(link).status_code == 404
