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
    assert ticked == ["normal", "dark", "two", "latin", "fast", "choices", "off"]


def test_a_damaged_cookie_keeps_what_can_be_read(client):
    client.cookies["settings"] = "theme:<b>|:|colours:four|pace"
    html = soup(client.get("/")).html
    assert (html["data-theme"], html["data-colours"]) == ("system", "four")


@pytest.mark.parametrize("path", ["/lessons/sur/", "/offline/"])
def test_a_stored_page_is_the_same_whatever_was_chosen(client, path):
    before = client.get(path).text
    client.post("/settings/", {"theme": "dark"})
    assert client.get(path).text == before


def test_another_site_cannot_change_them(client):
    refused = client.post("/settings/", {"theme": "dark"}, headers={"Origin": "http://other.test"})
    assert refused.status_code == 403
    assert "settings" not in refused.cookies
