"""Every address is either answered by the phone's copy, or known to need the network."""

from urllib.parse import urlsplit
from uuid import uuid4

from django.urls import resolve, reverse
from django.utils import translation

from game.rules.tallies import Tally
from tests.browser.acts import deal, play_a_card, press
from tests.browser.evenings import NAMES, TABLES
from tests.browser.guided import CONFIRM, deal_real_cards
from tests.browser.reviewing import open_review
from tests.browser.taps import enter_round, start_sheet
from tests.puzzles import address, banked
from tests.tutorial.site.test_guards import routes
from tutorial.phone.routes import NEEDS_THE_NETWORK, NOT_PYTHONS

LANGUAGES = ("fa", "en")
ASK = """async address => {
    const reply = await fetch(address, {headers: {Accept: "text/html"}}).catch(() => null);
    if (!reply) return "no reply";
    return (await reply.text()).includes("data-probe") ? "needs the network" : reply.status;
}"""
#: A view that takes only forms answers 405.
ANSWERED = (200, 204, 405)


def named_in(url):
    return resolve(urlsplit(url).path).kwargs


def things_on(page):
    """Makes one of everything, and gives what fills in an address: by its name, or by its app's."""
    found = {"lessons": {"slug": "sur", "number": 2}, "learners": {"secret": "a" * 43}}
    found["puzzles"] = {"slug": "guarding", **named_in(address(banked()))}
    page.goto("/exercises/capture/")
    found["exercises"] = {"slug": "capture"}
    found["exercises"] |= named_in(page.get_attribute("#question form", "action"))
    page.goto("/exercises/test/")
    press(page, "main .button")
    found["exercises"] |= named_in(page.url)
    deal(page)
    play_a_card(page)
    found["table"] = named_in(page.url)
    open_review(page)
    found["review"] = {"first_seat": 0, **named_in(page.url)}
    found["table:story"] = found["review"]
    page.goto("/analysis/?hand=4c&table=7h,K,2&deal=3&seat=1")
    found["review"] |= named_in(page.url)
    page.goto("/play/first/?rules=online")
    page.check("input[value=AH]")
    press(page, CONFIRM)
    found["guided:first_round"] = named_in(page.url)
    deal_real_cards(page)
    found["guided"] = named_in(page.url)
    start_sheet(page, "home")
    found["referee"] = {"code": "home", "number": 1, **named_in(page.url)}
    enter_round(page, [Tally(8, 2, 2, 1, 1), Tally(5, 2, 2)])
    page.goto("/evenings/")
    page.fill("[name=names]", "\n".join(NAMES[:4]))
    press(page, ".new-evening .button")
    found["evenings"] = named_in(page.get_attribute(f"{TABLES} a", "href"))
    press(page, "a[href$='/guests/']")
    found["evenings"] |= named_in(page.get_attribute("[data-guests] a", "href"))
    return found


def in_each_language(name, values):
    for language in LANGUAGES:
        with translation.override(language):
            found = reverse(name, kwargs=values)
        yield found


def test_the_phone_answers_every_address_that_is_not_listed_as_needing_the_network(cut_off_phone):
    cut_off_phone.start()
    page = cut_off_phone.open("/")
    things, replies = things_on(page), {}
    for name, parts in routes():
        if name not in NEEDS_THE_NETWORK:
            known = things.get(name) or things.get(name.partition(":")[0])
            for each in in_each_language(name, {part: known[part] for part in parts}):
                replies[each] = page.evaluate(ASK, each)
    assert len(replies) > 100
    assert {each: reply for each, reply in replies.items() if reply not in ANSWERED} == {}


def test_the_listed_addresses_say_that_they_need_the_network(cut_off_phone):
    cut_off_phone.start()
    page = cut_off_phone.open("/")
    made_up = {"game_id": uuid4(), "match_id": uuid4(), "circle_id": uuid4()}
    made_up |= {"number": 1, "keys": [uuid4()]}
    made_up |= {"evening_id": uuid4(), "evening_code": "a" * 12, "game_key": "1-0000000a-0000000b"}
    made_up |= dict.fromkeys(("secret", "token", "name"), "a" * 32)
    parts_of = dict(routes()) | {"phone:file": ["name"]}
    replies, wanted = {}, {}
    for name in NEEDS_THE_NETWORK:
        for each in in_each_language(name, {part: made_up[part] for part in parts_of[name]}):
            replies[each] = page.evaluate(ASK, each)
            wanted[each] = "no reply" if each.startswith(NOT_PYTHONS) else "needs the network"
    assert replies == wanted


def test_a_page_that_needs_the_network_opens_when_it_is_back(phone, network):
    network.fail("is_unreachable")
    page = phone.open("/account/sign-in/")
    page.wait_for_selector("[data-probe]")
    network.mend()
    page.wait_for_selector("[name=password]")
