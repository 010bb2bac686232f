"""An evening, run through its pages by a browser or by a phone's copy."""

import re
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from tests.conftest import new_visitor
from tests.pages import soup, texts, words
from tutorial.evenings.models import Evening

NAMES = ["Sara", "Ali", "Mina", "Omid", "Kian", "Neda", "Reza", "Lili", "Pari"]


def typed(*totals):
    return {f"total-{side}": total for side, total in enumerate(totals)}


@dataclass
class Party:
    host: Any
    url: str

    @staticmethod
    def of(count=4, host=None, at="/en/evenings/", **choices):
        host, form = host or new_visitor(), {"names": "\n".join(NAMES[:count]), "evening": uuid4()}
        return Party(host, host.post(at, form | choices).url)

    @property
    def board(self):
        return self.url.removesuffix("host/")

    @property
    def room(self):
        with getattr(self.host, "inside", nullcontext)():
            return f"/en/evenings/{Evening.objects.get(id=self.url.split('/')[-3]).code}/"

    def page(self):
        return soup(self.host.get(self.url))

    def tables(self, stage=None):
        """The address of each, by the names of its two sides."""
        stages = self.page().select(f"[data-stage='{stage}']" if stage else "[data-stage]")
        return {
            tuple(texts(table, ".side > :first-child")): table["href"]
            for table in stages[0].select("a")
        }

    def table_of(self, name, stage=None):
        return next(each for each in self.tables(stage).items() if name in each[0])

    def scores(self, stage=None):
        stages = self.page().select(f"[data-stage='{stage}']" if stage else "[data-stage]")
        return [texts(table, ".side b") for table in stages[0].select("li")]

    def resting(self):
        return [name for each in texts(self.page(), "[data-resting]")[:1] for name in _named(each)]

    def win(self, name, stage=None, by=None):
        """Gives what the host was asked first, and agreed to."""
        sides, url = self.table_of(name, stage)
        form = {"winner": sides.index(name)} | (
            typed(*(by if sides[0] == name else by[::-1])) if by else {}
        )
        reply, asked = self.host.post(url, form), []
        if reply.status_code == 422:
            page = soup(reply)
            asked = texts(page, "form.message p")
            reply = self.host.post(url, form | {"sure": page.select_one("[name=sure]")["value"]})
        assert reply.url == self.url
        return asked

    def go_on(self):
        self.host.post(self.url, {"go_on": self.page().select_one("[name=go_on]")["value"]})

    def play_the_stage(self, stronger=NAMES):
        for sides in self.tables():
            self.win(min(sides, key=lambda side: stronger.index(side.split()[0].strip(","))))

    def play_to_the_end(self):
        while not self.champions():
            self.play_the_stage()
            if not self.champions():
                self.go_on()

    def champions(self):
        return texts(self.page(), "[data-champion]")

    def standings(self):
        return [words(row) for row in self.page().select("[data-standings] tbody tr")]

    def add(self, names):
        return self.host.post(f"{self.board}guests/", {"names": names})

    def guest(self, name):
        links = soup(self.host.get(f"{self.board}guests/")).select("[data-guests] a")
        return next(each["href"] for each in links if words(each.bdi) == name)

    def see_off(self, name, has_left="1", **form):
        return self.host.post(self.guest(name), {"has_left": has_left, **form})


def _named(sentence):
    return re.split(", | and ", sentence.partition(": ")[2])
