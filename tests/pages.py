"""Reading pages."""

import json

from bs4 import BeautifulSoup

HTMX = {"HX-Request": "true"}


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def body(response):
    """As text, whether it is streamed or not."""
    return response.getvalue().decode()


def downloaded(client, link="/account/data/"):
    """The learner's data, as "Download my data" gives it."""
    return json.loads(body(client.get(link)))


def words(element):
    """As it reads, without the marks that isolate a name's direction."""
    return " ".join(element.text.replace("\u2068", "").replace("\u2069", "").split())


def texts(page, selector):
    return list(map(words, page.select(selector)))
