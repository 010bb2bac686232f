import pytest
from django.test import Client

from tests.pages import soup


@pytest.fixture
def client(db):
    return Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})


def test_choices_add_up_in_a_lasting_cookie_and_show_without_a_script(client):
    client.post("/settings/", {"theme": "dark", "pace": "slow"})
    saved = client.post("/en/settings/", {"pace": "fast", "sound": "loud", "other": "x"})
    assert saved.url == "/en/settings/"
    assert saved.cookies["settings"].coded_value == "theme:dark|pace:fast"
    assert saved.cookies["settings"]["max-age"] == 365 * 24 * 60 * 60
    page = soup(client.get("/en/settings/"))
    assert page.html["data-theme"] == "dark"
    ticked = [each["value"] for each in page.select("[checked]")]
    assert ticked == ["normal", "dark", "two", "latin", "fast", "choices", "off", "on"]


def test_a_damaged_cookie_keeps_what_can_be_read(client):
    client.cookies["settings"] = "theme:<b>|:|colours:four|pace"
    html = soup(client.get("/")).html
    assert (html["data-theme"], html["data-colours"]) == ("system", "four")


def test_the_offline_page_is_the_same_whatever_was_chosen(client):
    before = client.get("/offline/").text
    client.post("/settings/", {"theme": "dark"})
    assert client.get("/offline/").text == before


@pytest.mark.parametrize("path", ["/lessons/sur/", "/en/lessons/sur/", "/lessons/sur/?try=1"])
def test_a_lesson_differs_by_its_readers_settings_alone(client, path, django_assert_num_queries):
    usual = client.get(path)
    client.post("/settings/", {"theme": "dark", "print": "large", "colours": "four"})
    with django_assert_num_queries(0):
        own = client.get(path, headers={"If-None-Match": usual["ETag"]})
    assert own.status_code == 200
    page, expected = soup(own), soup(usual)
    expected.html.attrs |= {"data-theme": "dark", "data-print": "large", "data-colours": "four"}
    expected.select_one("[form=print-switch]").attrs |= {"aria-pressed": "true", "value": "normal"}
    assert page == expected
    again = client.get(path, headers={"If-None-Match": own["ETag"]})
    assert again.status_code == 304
    for reply in (usual, own, again):
        assert {"private", "no-cache"} <= set(reply["Cache-Control"].split(", "))
        assert "Cookie" in reply["Vary"]
    assert Client().get(path).content == usual.content


@pytest.mark.parametrize(
    ("came_from", "leads_to"),
    [
        ("http://testserver/lessons/sur/?try=1", "http://testserver/lessons/sur/?try=1"),
        ("http://testserver.other.test/", "/settings/"),
        ("", "/settings/"),
    ],
)
def test_the_headers_switch_returns_only_to_a_page_of_ours(client, came_from, leads_to):
    saved = client.post("/settings/", {"switch-print": "large"}, headers={"Referer": came_from})
    assert (saved.url, saved.cookies["settings"].value) == (leads_to, "print:large")


def test_another_site_cannot_change_them(client):
    refused = client.post("/settings/", {"theme": "dark"}, headers={"Origin": "http://other.test"})
    assert refused.status_code == 403
    assert "settings" not in refused.cookies


def test_a_scripts_save_leaves_the_browsers_cache_alone(client):
    saved = client.post("/settings/", {"theme": "dark"}, headers={"Accept": "text/plain"})
    assert (saved.status_code, "Clear-Site-Data" in saved) == (204, False)
