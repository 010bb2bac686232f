"""Setting an evening up by its forms' fields, and tapping through it. Addresses are whole URLs."""

from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from tests.browser.acts import press
from tests.browser.circles import found_at, post

NAMES = """
    Sara Ali Mina Omid Kian Neda Reza Lili Pari Hossein Fatemeh Mohammadreza Zahra Amirhossein
    Maryam Pouya شیما آرش نازنین فرهاد گلناز سعید الهام بابک رویا کامران پریسا داریوش ترانه
    مادربزرگ محمدحسین نسرین
""".split()
#: The tables of the stage that is going on.
TABLES = "#evening [data-stage]:not(details *, .earlier *) > li"
NAME = ".side > :first-child"


class Evening(NamedTuple):
    #: The host's page.
    url: str
    room: str

    @property
    def board(self):
        return self.url.removesuffix("host/")

    @property
    def guests(self):
        return f"{self.board}guests/"


def start_an_evening(host, names=NAMES[:4], prefix="", **choices):
    url = post(host, f"{prefix}/evenings/", names="\n".join(names), **choices)
    (room,) = found_at(host, url, 'data-room="(.+?)"')
    return Evening(url, urljoin(url, prefix + urlsplit(room).path))


def tables_of(page, evening):
    """Of the stage that is going on."""
    keys = found_at(page, evening.room, r'data-game="([^"]+)"[^>]*>\s*<a\s+href')
    return [f"{evening.room}{key}/" for key in keys]


def guests_of(host, evening):
    """Their pages, by name."""
    found = found_at(host, evening.guests, r'guests/(\w+)/">\s*<span><bdi>(.+?)<')
    return {name: f"{evening.guests}{key}/" for key, name in found}


def totals(*points):
    return {f"total-{side}": str(each) for side, each in enumerate(points)}


def play_the_stage(host, evening, *points):
    for table in tables_of(host, evening):
        post(host, table, **totals(*points or (13, 12)))


def go_on(host, evening):
    (step,) = found_at(host, evening.url, 'name="go_on" value="(.+?)"')
    post(host, evening.url, go_on=step)


def type_totals(page, *points, tap=press):
    """On a sheet's round, or as the host's result."""
    for name, typed in totals(*points).items():
        page.fill(f"[name={name}]", typed)
    tap(page, "[data-save]")


def tap_the_winner(host, name, tap=press):
    """From the host's page and back to it."""
    tap(host, f"{TABLES}:has-text('{name}') a")
    tap(host, f"button[name=winner]:has-text('{name}')")


def names_in(locator):
    """Without the marks that keep a name's direction to itself."""
    return [each.strip(" \n\u2068\u2069") for each in locator.all_inner_texts()]


def sides_shown(page):
    return [names_in(table.locator(NAME)) for table in page.locator(TABLES).all()]
