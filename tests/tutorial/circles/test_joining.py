"""Making a circle, getting into it, and keeping it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.rules.ruleset import HOME
from game.serving import limits
from game.wording.numbers import digits
from tests.circles import Family, link_on
from tests.conftest import new_visitor
from tests.friends import Table, invite
from tests.pages import soup, texts
from tutorial.circles.models import Circle, Member

pytestmark = pytest.mark.django_db


def names_in(family):
    return list(family.circle.members.inside().order_by("pk").values_list("name", flat=True))


def test_a_program_makes_a_circle_and_asks_to_join_with_a_name_alone(visitor, stranger):
    form = {"name": "خانواده", "circle": "8c7f0a52-64a3-4d0e-9d55-0e1c4f1b7a11"}
    (url,) = {visitor.post("/circles/new/", form).url for _tap in range(2)}
    link = soup(visitor.get(url)).select_one("[data-invite]")
    assert link["data-invite"] == link["href"] == link.text
    assert stranger.get(link.text).status_code == 200
    assert Member.objects.count() == 1
    assert {stranger.post(link.text, {"name": "کیان"}).url for _tap in range(2)} == {url}
    waiting = soup(stranger.get(url))
    assert waiting.select("[data-waiting]")
    assert not waiting.select("[data-invite], [data-standings]")
    assert texts(soup(visitor.get(url)), ".askers li b") == ["کیان"]


def test_a_code_is_read_as_it_is_typed(stranger):
    family = Family.of("Sara")
    code, secret = family.circle.code, family.circle.secret
    arabic = code.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩"))
    shown = soup(family.keeper.get(family.url.removeprefix("/en"))).select_one("[data-code]").text
    for typed in (code, shown, arabic, f"\u200fکد: {digits(code[:4])}-{code[4:]} ", family.link):
        assert stranger.post("/en/circles/", {"code": typed}).url == f"/en/circles/join/{secret}/"
    short = soup(stranger.post("/en/circles/", {"code": code[:7]}))
    assert texts(short, ".message") == ["A code has 9 digits, and that has 7."]


def test_only_wrong_codes_are_limited(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_CODES_BY_BROWSER", limits.Rate("by browser", 2))
    monkeypatch.setattr(limits, "WRONG_CODES_BY_ADDRESS", limits.Rate("by address", 3))
    right = Family.of("Sara").circle.code
    wrong = f"{int(right) ^ 1:09}"

    def statuses(*codes, **sender):
        browser = new_visitor()
        return [browser.post("/circles/", {"code": each}, **sender).status_code for each in codes]

    assert statuses(*[right] * 5) == [302] * 5
    assert statuses(wrong, wrong, wrong, right) == [422, 422, 429, 429]
    assert statuses(right, wrong, right) == [302, 422, 429]
    assert statuses(Circle.objects.get().join_path) == [302]
    assert statuses(right, REMOTE_ADDR="127.0.0.2") == [302]


def test_a_new_code_ends_the_old_link_and_is_made_once(stranger):
    family = Family.of("Sara", "Ali")
    old = {"old_code": family.circle.code}
    family.keeper.post(f"{family.url}settings/", old)
    new = family.circle.code
    family.keeper.post(f"{family.url}settings/", old)
    assert old["old_code"] != new == family.circle.code
    assert stranger.post(family.link, {"name": "Mina"}).status_code == 404
    assert stranger.post("/circles/", {"code": old["old_code"]}).status_code == 422
    assert stranger.get(link_on(soup(family.people["Ali"].get(family.url)))).status_code == 200


def test_letting_all_in_admits_only_those_who_were_shown():
    family = Family.of("Sara")
    family.ask("Ali"), family.ask("Mina"), family.ask("Omid")
    family.answer("Omid", "refuse")
    everyone = soup(family.keeper.get(family.url)).select("[name=admit]")[-1]["value"]
    family.ask("Late")
    family.keeper.post(f"{family.url}admit/", {"admit": everyone})
    assert names_in(family) == ["Sara", "Ali", "Mina"]


def test_a_listed_name_is_taken_up_and_a_namesake_waits_for_the_keepers_word():
    family = Family.of("Sara", listed="علی")
    place = family.member("علی").pk
    first_phone = family.join("علي")
    assert (names_in(family), family.member("علی").pk) == (["Sara", "علی"], place)
    second_phone = family.ask("علی")
    family.answer("علی")
    assert not soup(second_phone.get(family.url)).select("[data-standings]")
    family.answer("علی", "same_person")
    assert (names_in(family), family.member("علی").pk) == (["Sara", "علی"], place)
    assert soup(second_phone.get(family.url)).select("[data-standings]")
    assert first_phone.get(family.url).status_code == 404


def test_nobody_takes_the_keepers_place_by_name():
    family = Family.of("Sara")
    family.ask("sara")
    family.answer("sara"), family.answer("sara", "same_person")
    assert names_in(family) == ["Sara"]
    family.keeper.post(family.page_of("sara"), {"name": "Little Sara"})
    family.answer("Little Sara")
    assert names_in(family) == ["Sara", "Little Sara"]


@pytest.mark.parametrize("name", ["", "SARA", "بازیکن ۲", "You", "میزبان", "x" * 21])
def test_a_name_that_could_be_taken_for_another_is_refused(name):
    family = Family.of("Sara", "Ali")
    assert family.people["Ali"].post(family.page_of("Ali"), {"name": name}).status_code == 422
    assert names_in(family) == ["Sara", "Ali"]


def test_names_stay_text():
    family = Family.of("<i>Sara</i>", "<i>Ali")
    family.keeper.post(f"{family.url}settings/", {"name": "<i>"})
    family.beat("<i>Ali", "<i>Sara</i>"), family.play("<i>Ali"), family.ask("<i>Mina")
    paths = ["/en/", "/en/circles/", family.url, f"{family.url}results/", family.page_of("<i>Ali")]
    replies = [*map(family.keeper.get, paths), family.keeper.post("/live/circles/calls/")]
    replies += [
        family.keeper.post(f"{family.url}add/", {"names": each}, follow=True)
        for each in ("<i>a", "<i>b, <i>b")
    ]
    for reply in replies:
        assert "&lt;i&gt;" in reply.text
        assert "<i>" not in reply.text


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("Mina\nمينا\nمینا", "“مینا”: It is there twice."),
        ("Mina, " + "Abcdefghij " * 3, "A name can have at most 20 letters."),
        ("Mina\tTehran\nOmid\tShiraz", "which column"),
        ("1\n2", "We found no name"),
        ("\n".join(f"Pupil {n}" for n in range(101)), "too long"),
        ("\n".join(f"Pupil {n}" for n in range(100)), "at most 100 people, and this one has 1."),
    ],
    ids=["twice", "long", "columns", "no name", "too many", "no room"],
)
def test_a_list_that_cannot_be_used_is_kept_and_the_cause_is_named(pasted, why):
    family = Family.of("Sara")
    page = soup(family.keeper.post(f"{family.url}add/", {"names": pasted}))
    assert why in texts(page, ".message")[0]
    assert page.select_one("textarea").text.strip() == pasted.strip()
    assert names_in(family) == ["Sara"]


def test_pasting_a_list_again_adds_only_the_new_names():
    family = Family.of("Sara", listed="Ali, Mina")
    page = family.keeper.post(f"{family.url}add/", {"names": "1. ali\n2. Omid"}, follow=True)
    assert texts(soup(page), ".message")[-2:] == ["Added: Omid", "In it already: ali"]
    assert names_in(family) == ["Sara", "Ali", "Mina", "Omid"]


def test_a_circle_is_handed_on_and_closes_when_its_last_person_leaves():
    sara, ali, mina = family = Family.of("Sara", "Ali", "Mina", listed="Grandpa")
    assert sara.post(family.page_of("Grandpa"), {"hand_on": 1}).status_code == 403
    assert [sara.post(family.page_of("Mina"), {"hand_on": 1}).status_code for _ in "12"] == [
        302
    ] * 2
    assert sara.get(f"{family.url}settings/").status_code == 403
    for leaver, heir in ((mina, "Sara"), (sara, "Ali")):
        leaver.post(f"{family.url}leave/")
        assert family.circle.members.get(is_keeper=True).name == heir
    ali.post(f"{family.url}leave/")
    assert not Circle.objects.exists()


def test_the_keeper_sets_the_usual_rules_and_renaming_keeps_them():
    family = Family.of("Sara")
    family.keeper.post(f"{family.url}settings/", {"rules": "home", "players": 4})
    rules = family.circle.rules
    assert (rules.target, rules.players, rules.partners) == (HOME.target, 4, True)
    ticked = soup(family.keeper.get(f"{family.url}settings/")).select("input[checked]")
    form = {each["name"]: each["value"] for each in ticked} | {"name": "Cousins"}
    family.keeper.post(f"{family.url}settings/", form)
    assert (family.circle.name, family.circle.rules) == ("Cousins", rules)


def test_sizes_have_limits(monkeypatch, stranger):
    monkeypatch.setattr(limits, "MOST_CIRCLES", 1)
    monkeypatch.setattr(limits, "MOST_MEMBERS", 2)
    family, other = Family.of("Sara", "Ali"), Family.of("Omid")
    assert family.keeper.post("/circles/new/", {"name": "More"}).status_code == 403
    assert family.keeper.post(other.link, {"name": "Sara"}).status_code == 403
    family.ask("Mina"), family.ask("Reza")
    assert stranger.post(family.link, {"name": "Nima"}).status_code == 403
    assert family.answer("Mina").status_code == 403
    assert names_in(family) == ["Sara", "Ali"]


def test_two_who_finish_a_game_get_one_circle_in_a_tap_each_and_keep_their_score():
    sara, ali = table = Table.of(2)
    offer = f"/en/circles/from/{table.game.id}/"
    assert sara.post(offer).status_code == 403
    ali.post(f"{table.url}resign/")
    assert table.page(sara).select_one("[data-circle-offer]")["action"] == offer
    url = sara.post(offer).url
    assert ali.get(url).url == f"/en/circles/join/{Circle.objects.get().secret}/"
    assert texts(table.page(ali), "[data-circle-offer] button") == ["Join the circle"]
    assert (ali.post(offer).url, sara.post(offer).url) == (url, url)
    assert Family(url, "", table.people).standings() == [("Sara", 1, 1), ("علی", 0, 1)]
    assert not table.page(ali).select("[data-circle-offer]")


def test_whoever_played_with_no_name_is_asked_for_one(visitor, stranger):
    game = stranger.post(invite(visitor)).url
    visitor.post(f"{game}resign/")
    offer = soup(visitor.get(game)).select_one("[data-circle-offer]:has([name=name])")["action"]
    assert visitor.post(offer, {"name": " "}).url == game
    url = visitor.post(offer, {"name": "Sara"}).url
    stranger.post(f"{url}leave/")
    assert [each.name for each in Member.objects.all()] == ["Sara"]
    assert visitor.post(offer, {"name": "Sara"}).url == url


@pytest.mark.parametrize(
    ("has_read", "browsers", "opens_in"),
    [
        (None, "en-US,en;q=0.9,fa;q=0.8", "fa"),
        (None, "de-DE,de;q=0.9", "en"),
        ("/lessons/sur/", "en-US,en;q=0.9", "fa"),
        ("/en/lessons/sur/", "fa-IR", "en"),
    ],
)
def test_a_link_opens_in_its_readers_language(visitor, has_read, browsers, opens_in):
    links = [Family.of("Sara").link, invite(visitor)]
    for link in (*links, *(each.removeprefix("/en") for each in links)):
        reader = Client(headers={"Accept-Language": browsers})
        if has_read:
            reader.get(has_read)
        page = soup(reader.get(link, follow=True))
        assert page.html["lang"] == opens_in
        switch = page.select_one("[data-language]")
        switched = reader.get(switch["href"], headers={"Referer": f"http://testserver{link}"})
        assert soup(switched).html["lang"] == switch["lang"]
        assert reader.get(switch["href"]).status_code == 200


def test_a_request_is_dated_from_when_it_was_let_in():
    """The longest-standing member inherits a circle, and not whoever asked first."""
    family = Family.of("Sara")
    family.ask("Early")
    family.circle.members.update(joined=timezone.now() - timedelta(days=1))
    family.join("Ali"), family.answer("Early")
    family.keeper.post(f"{family.url}leave/")
    assert family.circle.members.get(is_keeper=True).name == "Ali"


def test_a_doubtful_list_is_shown_back_before_anyone_is_added():
    family = Family.of("Sara")
    page = soup(family.keeper.post(f"{family.url}add/", {"names": "Ali, Mina\nOmid, Reza"}))
    assert names_in(family) == ["Sara"]
    family.keeper.post(f"{family.url}add/", {"names": page.select_one("textarea").text})
    assert names_in(family) == ["Sara", "Ali", "Mina", "Omid", "Reza"]


def test_the_keeper_says_which_member_a_newcomer_is():
    family = Family.of("Sara", "Grandma")
    new_phone = family.ask("Maryam")
    form = soup(family.keeper.get(family.page_of("Maryam"))).select_one("form:has([name=known_as])")
    family.keeper.post(
        form["action"], {each["name"]: each["value"] for each in form.select("[name]")}
    )
    assert names_in(family) == ["Sara", "Grandma"]
    assert (
        new_phone.get(family.url).status_code,
        family.people["Grandma"].get(family.url).status_code,
    ) == (200, 404)


@pytest.mark.parametrize(("days", "keeper"), [(13, "Sara"), (15, "Ali")])
def test_a_member_takes_over_only_from_a_keeper_who_is_long_gone(days, keeper):
    _sara, ali = family = Family.of("Sara", "Ali")
    Member.objects.update(last_seen=timezone.now() - timedelta(days=days))
    assert bool(soup(ali.get(family.page_of("Sara"))).select("[name=hand_on]")) == (days == 15)
    ali.post(family.page_of("Ali"), {"hand_on": 1})
    assert family.circle.members.get(is_keeper=True).name == keeper
