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
