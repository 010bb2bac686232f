"""Filling in and reading the referee's pages."""

from game.rules.tallies import IN_THE_DECK
from tests.pages import soup

WORKED = {"clubs": "۸", "aces": 2, "jacks": 2, "ten_of_diamonds": 1, "two_of_clubs": 1, "surs": 1}


def messages(page):
    return " ".join(each.text for each in page.select(".message"))


def counts(*sides):
    """The form with a key chosen in every row, which is 0 unless a side says otherwise."""
    every_row = [dict.fromkeys(IN_THE_DECK, 0) | side for side in [*sides, {}, {}, {}][:4]]
    return {f"{name}-{side}": n for side, each in enumerate(every_row) for name, n in each.items()}


def totals(page):
    return [int(cell["data-total"]) for cell in page.select("[data-total]")]


def new_sheet(client, query="", **names):
    return client.post(
        f"/referee/match/{query}", {"player-0": "مریم", "player-1": "<b>", **names}
    ).url


def scores(client, url):
    rows = soup(client.get(url)).select(".ledger tbody tr")
    return [[int(cell["data-score"]) for cell in row.select("[data-score]")] for row in rows]
