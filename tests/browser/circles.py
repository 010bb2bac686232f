"""Setting a circle up by its forms' fields, with no page drawn. Addresses are whole URLs."""

import re
from contextlib import contextmanager
from itertools import cycle, islice
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from tests.browser.friends import another_browser, invite

CALL = "#calls .call-out"
#: From outside the site, an invitation would turn to its reader's language.
HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "Sec-Fetch-Site": "same-origin"}


class Circle(NamedTuple):
    url: str
    link: str


def found_at(page, address, pattern):
    return re.findall(pattern, page.request.get(address).text())


def post(page, address, **fields):
    """Gives the address that it leads to."""
    (token,) = found_at(page, urljoin(address, "/circles/"), 'csrfmiddlewaretoken" value="(.+?)"')
    body = urlencode(fields | {"csrfmiddlewaretoken": token}, doseq=True)
    reply = page.request.post(address, data=body, headers=HEADERS)
    assert reply.ok, f"{address} answered {reply.status}"
    return reply.url


def make_a_circle(keeper, prefix="", name="Family", own_name="Sara"):
    url = post(keeper, f"{prefix}/circles/new/", name=name, own_name=own_name)
    return Circle(url, *found_at(keeper, url, 'data-invite="(.+?)"'))


def let_in(keeper, circle, **members):
    """Each is a page, by its reader's name."""
    for name, page in members.items():
        post(page, circle.link, name=name)
    askers = found_at(keeper, circle.url, r'name="admit" value="(\d+)"')
    post(keeper, f"{circle.url}admit/", admit=" ".join(askers))


def add_names(keeper, circle, *names):
    post(keeper, f"{circle.url}add/", names="\n".join(names))


def keys_in(page, circle):
    """Of its members, in the order in which they came."""
    return sorted(set(map(int, found_at(page, circle.url, r'/people/(\d+)/"'))))


def page_of_the_latest(page, circle):
    return f"{circle.url}people/{keys_in(page, circle)[-1]}/"


def start_a_game(circle, *pages):
    """Gives the table. The first of them leads."""
    return [post(page, f"{circle.url}play/") for page in pages][-1]


def make_moves(table, pages, count):
    """`pages` are in order of play, from the one whose turn it is."""
    for page in islice(cycle(pages), count):
        shown = page.request.get(table).text()
        card, *taken = re.split("[:+]", re.search('data-moves="([^ "]+)', shown)[1])
        fields = dict(re.findall('name="(turn|undos|csrfmiddlewaretoken)" value="(.*?)"', shown))
        body = urlencode(fields | {"card": card, "take": taken}, doseq=True)
        assert page.request.post(table, data=body, headers=HEADERS, max_redirects=0).status < 400


def resign(page, table, **fields):
    post(page, f"{table}resign/", **fields)


def win_on_one_phone(page, circle, keys):
    """The second of these two members resigns."""
    resign(page, post(page, f"{circle.url}together/", players=keys), seat=1)


@contextmanager
def after_a_game_by_link(page, prefix="", name="سارا"):
    """Leaves the host at its end, and gives the friend, who has resigned."""
    link = invite(page, name, prefix)
    with another_browser(page) as friend:
        resign(friend, post(friend, link, name="Ali"))
        page.wait_for_selector("[data-circle-offer]")
        yield friend
