"""Learners who act every 2 to 5 seconds. Of every eight, three read, two play each other, and one
each solves exercises, solves puzzles and plays `expert` and then reviews the round. Everyone comes
in by the home page, and goes back to it about once in twenty times.

A refused action is tried again at the next turn, as the page would. Aim it only at a server of
your own on loopback.
"""

import json
import os
import random
import re
from pathlib import Path
from time import monotonic
from urllib.parse import urlencode

from locust import FastHttpUser, between, events, task

LESSONS = "the-game making-eleven jack-queen-king sur scoring a-full-round using-jacks".split()
ANSWERS = {"capture": "nothing", "sur": "5", "score": "12", "clubs": "1"}
SECONDS_BETWEEN_HELLOS = 25
CHANCE_OF_GOING_HOME = 0.05

replies, review_waits, started = [], [], monotonic()


@events.request.add_listener
def note(name, response_time, response, **_):
    replies.append((monotonic() - started, name, response.status_code, response_time))


@events.quitting.add_listener
def save(**_):
    if file := os.environ.get("LOAD_RESULTS"):
        Path(file).write_text(json.dumps([replies, review_waits]))


def any_move(page):
    move = random.choice(re.search(r'data-moves="([^"]+)"', page)[1].split())
    card, *taken = re.split("[:+]", move)
    return {"turn": re.search(r'name="turn" value="(\d+)"', page)[1], "card": card, "take": taken}


class SimulatedUser(FastHttpUser):
    abstract = True
    wait_time = between(2, 5)
    default_headers = {"Accept-Encoding": "gzip"}

    def on_start(self):
        self.page_at("home", "/")

    @task
    def take_a_turn(self):
        if random.random() < CHANCE_OF_GOING_HOME:
            self.page_at("home", "/")
        else:
            self.act()

    def page_at(self, name, url, **options):
        response = self.client.get(url, name=name, **options)
        return response.text if response.status_code == 200 else None

    def send(self, name, url, page, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        headers = {"HX-Request": "true", "X-CSRFToken": token, "Origin": self.host}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = urlencode(form, doseq=True)
        return self.client.post(url, body, headers=headers, name=name, allow_redirects=False)


class Reader(SimulatedUser):
    weight = 3

    def act(self):
        if random.random() < 0.6:
            self.client.get(f"/lessons/{random.choice(LESSONS)}/", name="lesson")
        else:
            url = "/lessons/the-game/steps/?try=1&answer=6H"
            self.client.get(url, headers={"HX-Request": "true"}, name="thing to try")


class Solver(SimulatedUser):
    weight = 1
    page = None

    def act(self):
        if self.page is None:
            self.kind = random.choice(list(ANSWERS))
            self.page = self.page_at("question", f"/exercises/{self.kind}/")
        else:
            link = re.search(r'hx-post="([^"]+)"', self.page)[1]
            if self.send("answer", link, self.page, answer=ANSWERS[self.kind]).status_code != 503:
                self.page = None


class Puzzler(SimulatedUser):
    weight = 1
    page = None

    def act(self):
        if self.page is None or 'name="turn"' not in self.page:
            self.page = self.page_at("puzzle", "/puzzles/")
            return
        link = re.search(r'hx-post="([^"]+)"', self.page)[1]
        response = self.send("puzzle move", link, self.page, **any_move(self.page))
        if response.status_code != 503:
            self.page = response.text if response.status_code == 200 else None


class Player(SimulatedUser):
    weight = 1
    url = page = waiting_since = None

    def act(self):
        if self.url is None:
            self.deal()
        elif self.page is None:
            self.page = self.page_at("table", self.url)
        elif 'name="turn"' in self.page:
            self.move()
        else:
            self.review()

    def review(self):
        """A worker that is going through another round asks the page to come back for its chart."""
        if self.waiting_since is None:
            if not self.page_at("review", f"{self.url}review/"):
                return
            self.waiting_since = monotonic()
        summary = self.page_at("review chart", f"{self.url}review/?summary=1")
        if summary and "load delay:" not in summary:
            review_waits.append(monotonic() - self.waiting_since)
            self.url = self.page = self.waiting_since = None

    def deal(self):
        if lobby := self.page_at("lobby", "/play/"):
            started = self.send("deal", "/play/", lobby, players=2, level="expert")
            if started.status_code == 302:
                self.url = started.headers["Location"]
                self.page = self.page_at("table", self.url)

    def move(self):
        """Any card with the program's pick; a pick among several is confirmed on the next turn."""
        picked = re.findall(r'name="(card|take)" value="(\w\w)"[^>]* checked', self.page)
        hand = re.findall(r'name="card" value="(\w\w)"', self.page)
        form = {
            name: [card for field, card in picked if field == name] for name in ("card", "take")
        }
        form["card"] = form["card"] or [random.choice(hand)]
        turn = re.search(r'name="turn" value="(\d+)"', self.page)[1]
        response = self.send("move", self.url, self.page, turn=turn, **form)
        if response.status_code == 200:
            self.page = response.text
        elif response.status_code != 503:
            self.page = None


class Friend(SimulatedUser):
    """Takes up an invitation or sends one, and then does as `live.js` does."""

    weight = 2
    invitations = []
    room = url = page = None
    said_hello = 0

    def act(self):
        if self.room is None:
            self.sit_down()
        elif self.page is None:
            self.look_in()
        elif "data-picker" in self.page:
            response = self.send("friend's move", self.url, self.page, **any_move(self.page))
            if response.status_code != 503:
                self.page = response.text if response.status_code == 200 else None
        elif self.url and 'name="turn"' not in self.page:
            self.room = self.url = self.page = None
        while self.page and "data-picker" not in self.page and self.is_waiting():
            self.wait_for_news()

    def is_waiting(self):
        return self.url is None or 'name="turn"' in self.page

    def sit_down(self):
        invitation = self.invitations.pop() if self.invitations else None
        url = invitation or "/play/friend/"
        form = self.page_at("invitation", url)
        seated = form and self.send("sitting down", url, form)
        if form and seated.status_code == 302:
            self.room = invitation or seated.headers["Location"]
            if not invitation:
                self.invitations.append(self.room)
            self.look_in()
        elif invitation:
            self.invitations.append(invitation)

    def look_in(self):
        response = self.client.get(self.url or self.room, name="friends", allow_redirects=False)
        if response.status_code == 302:
            self.url = response.headers["Location"]
            self.look_in()
        else:
            self.page = response.text if response.status_code == 200 else None

    def wait_for_news(self):
        live, version = re.search(r'data-live="([^"]+)"\s+data-version="(\d+)"', self.page).groups()
        if monotonic() - self.said_hello > SECONDS_BETWEEN_HELLOS:
            self.said_hello = monotonic()
            self.send("hello", f"{live}here/", self.page)
        status = self.client.get(f"{live}?after={version}", name="held").status_code
        if status == 200 and self.url:
            self.page = self.page_at("friend's table", self.url, headers={"HX-Request": "true"})
        elif status == 200:
            self.look_in()
        elif status != 204:
            self.page = None
