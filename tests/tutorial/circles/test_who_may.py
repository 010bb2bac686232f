"""Every address, as each kind of person."""

import pytest
from django.apps import apps
from django.db import transaction
from django.urls import reverse

from tests.circles import Family, won_by
from tests.conftest import new_visitor
from tests.pages import HTMX
from tutorial.circles import live_urls, urls
from tutorial.circles.models import Member

OUTSIDERS = ("a stranger", "a removed member", "a member of another circle")
#: They lead into a circle, and so are open to those outside it.
DOORS = {"index", "new", "join", "from_a_game"}


def everything_stored():
    models = apps.get_app_config("circles").get_models()
    return [list(model.objects.order_by("pk").values()) for model in models]


@pytest.fixture
def family(db):
    family = Family.of("Keeper", "Secretname", "Player", "Member", "Removed")
    family.keeper.post(f"{family.sheet('Secretname', 'Removed')}1/", won_by(0))
    family.keeper.post(family.page_of("Removed"), {"remove": 1})
    family.game = family.table("Secretname", "Player").game
    family.people |= {"a removed member": family.people["Removed"], "Asker": family.ask("Asker")}
    family.people["a stranger"] = new_visitor()
    family.people["a member of another circle"] = Family.of("Other").keeper
    return family


def requests_to(family):
    """Each with the name of its address, and the least that one must be to have it answered."""
    other, asker = family.member("Secretname").pk, family.member("Asker").pk
    result, pair = family.circle.results.get().pk, [other, family.member("Player").pk]
    return [
        ("circle", {}, None, "Asker"),
        ("leave", {}, {}, "Asker"),
        ("results", {}, None, "Member"),
        ("member", {"number": other}, None, "Member"),
        ("play", {}, {}, "Member"),
        ("together", {}, None, "Member"),
        ("together", {}, {"players": pair}, "Member"),
        ("watch", {"match_id": family.game.match_id}, None, "Member"),
        ("results", {}, {"strike": result}, "Keeper"),
        ("member", {"number": asker}, None, "Keeper"),
        *(
            ("member", {"number": other}, form, "Keeper")
            for form in ({"name": "New"}, {"remove": 1}, {"hand_on": 1})
        ),
        *(
            ("admit", {}, {button: asker}, "Keeper")
            for button in ("admit", "refuse", "same_person")
        ),
        *(("add", {}, form, "Keeper") for form in (None, {"names": "New"})),
        *(
            ("settings", {}, form, "Keeper")
            for form in (None, {"name": "New"}, {"old_code": family.circle.code})
        ),
    ]


def test_each_address_answers_only_those_whom_it_is_for(family):
    ranks, asked = [OUTSIDERS, ["Asker"], ["Member"], ["Keeper"]], requests_to(family)
    assert {name for name, *_ in asked} == {each.name for each in urls.urlpatterns} - DOORS
    before, circle = everything_stored(), family.circle
    for name, arguments, form, least in asked:
        url = reverse(f"circles:{name}", kwargs={"circle_id": circle.id, **arguments})
        for rank, people in enumerate(ranks):
            for who in people:
                person, may = family.people[who], rank >= ranks.index([least])
                with transaction.atomic():
                    reply = person.get(url) if form is None else person.post(url, form)
                    assert may or everything_stored() == before, (who, name, form)
                    transaction.set_rollback(True)
                person.cookies.pop("messages", None)
                allowed = (200, 302) if may else (403, 404) if who == "Member" else (404,)
                assert reply.status_code in allowed, (who, name, form)
                if rank < ranks.index(["Member"]):
                    assert "Secretname" not in reply.text
                    assert circle.code not in reply.text


def test_the_doors_and_the_live_addresses_tell_outsiders_nothing(family):
    assert {each.name for each in live_urls.urlpatterns} == {"calls", "version", "here"}
    family.play("Member")
    here = f"/live/circles/{family.circle.id}/here/"
    for who in (*OUTSIDERS, "Asker"):
        person = family.people[who]
        replies = [
            person.get(path, follow=True) for path in ("/", "/play/", "/circles/", family.link)
        ]
        replies += [
            person.post("/live/circles/calls/", {"entry": ""}),
            person.get(family.url, headers=HTMX),
        ]
        for reply in replies:
            assert not any(name in reply.text for name in ("Secretname", "Keeper", "Member"))
        assert person.post(f"/circles/from/{family.game.id}/").status_code == 403
        version = f"{family.circle.version} "
        assert (
            person.post(here).text == version
            if who == "Asker"
            else person.post(here).status_code == 404
        )
    elsewhere = {"Origin": "http://elsewhere.example"}
    for path in (here, "/live/circles/calls/"):
        assert family.keeper.post(path, headers=elsewhere).status_code == 403


def test_a_keeper_reaches_nothing_of_another_circle_through_their_own(family):
    other = Family.of("Rival")
    seen = other.member("Rival").last_seen
    asker, result = family.member("Asker").pk, family.circle.results.get().pk
    for path in (f"people/{family.member('Secretname').pk}/", f"watch/{family.game.match_id}/"):
        assert other.keeper.get(other.url + path).status_code == 404
    before = everything_stored()[1:]
    other.keeper.post(f"{other.url}admit/", {"admit": asker, "refuse": asker})
    other.keeper.post(f"{other.url}results/", {"strike": result})
    other.keeper.post(f"{other.url}people/{asker}/", {"remove": 1})
    other.keeper.post(f"{other.url}together/", {"players": [asker, other.member("Rival").pk]})
    Member.objects.filter(name="Rival").update(last_seen=seen)
    assert everything_stored()[1:] == before
