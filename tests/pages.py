"""Reading pages."""

from bs4 import BeautifulSoup

HTMX = {"HX-Request": "true"}


def soup(response):
    return BeautifulSoup(response.content, "html.parser")
