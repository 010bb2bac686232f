import pytest

from tests.pages import soup

HOME = {"surs_cancel": "on", "sur_limit": "on", "clean_opening": "on", "target": 62}


@pytest.mark.parametrize(
    ("fields", "address"),
    [
        ({"players": 4, "partners": "on", "target": 63}, "/rules/home.4.partners.to-63/"),
        ({"players": "partners"}, "/rules/home.4.partners/"),
        ({"players": 3, "partners": "on"}, "/rules/home.3/"),
        ({"for": "play"}, "/play/?rules=home"),
        ({"for": "exercises"}, "/exercises/?rules=home"),
        ({"for": "referee"}, "/referee/?rules=home"),
        (
            {"for": "referee", "next": "/referee/captures/?table=6&rules=online"},
            "/referee/captures/?table=6&rules=home",
        ),
        ({"for": "referee", "next": "/referee/count/?players=4"}, "/referee/count/?rules=home"),
        ({"for": "referee", "next": "//elsewhere.example/referee/"}, "/referee/?rules=home"),
    ],
)
def test_chosen_rules_go_where_they_were_asked_for(visitor, fields, address):
    assert visitor.get("/rules/", HOME | {"players": 2} | fields).url == address


def test_a_preset_keeps_the_seating_and_the_way_back(visitor):
    page = soup(visitor.get("/rules/home.3/", {"for": "referee", "next": "/referee/count/"}))
    online = soup(visitor.get("/rules/home.3/" + page.select_one("main nav a")["href"]))
    assert online.select_one("[data-rules]")["data-rules"] == "online.3"
    assert online.select_one("[name=next]")["value"] == "/referee/count/"


def test_a_refusal_comes_before_the_first_control(visitor):
    response = visitor.get("/rules/", {"players": 7})
    assert response.status_code == 422
    assert "message" in soup(response).select_one("main .message, main input")["class"]
    assert visitor.get("/rules/chess/").status_code == 404


def test_the_way_back_keeps_its_entries_after_a_change_of_language(visitor):
    asked = {"players": 2, "for": "referee", "next": "/referee/count/?clubs-0=8"}
    assert (
        visitor.get("/en/rules/", asked).url
        == "/en/referee/count/?clubs-0=8&rules="
        + (visitor.get("/rules/", asked).url.rpartition("=")[2])
    )


@pytest.mark.parametrize(
    ("prefix", "service", "everywhere"), [("", "بازیتو", "همه‌جا"), ("/en", "Bazito", "everywhere")]
)
def test_tied_clubs_go_to_the_fewest_by_one_services_own_rule(visitor, prefix, service, everywhere):
    page = soup(visitor.get(f"{prefix}/lessons/at-a-glance/?rules=home.4"))
    assert service in page.select_one("[data-tied-clubs]").text
    assert everywhere not in page.main.text
    for first, is_tied in [(5, True), (6, False)]:
        count = {"players": 4, "clubs-0": first, "clubs-1": 5, "clubs-2": 1}
        count |= {"aces-0": 4, "jacks-0": 4, "two_of_clubs": 0}
        result = soup(visitor.get(f"{prefix}/referee/count/", count)).select_one("#result")
        assert (service in result.text) is is_tied
