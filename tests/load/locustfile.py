"""Learners who act every 2 to 5 seconds: half read, a third solve, and the rest play `expert`.

docs/figures.md has the command. Aim it only at a server of your own on loopback.
"""

import random
import re
from urllib.parse import urlencode

from locust import FastHttpUser, between, task

LESSONS = "the-game making-eleven jack-queen-king sur scoring a-full-round using-jacks".split()
ANSWERS = {"capture": "nothing", "sur": "5", "score": "12", "clubs": "1"}


class Learner(FastHttpUser):
    abstract = True
    wait_time = between(2, 5)
    default_headers = {"Accept-Encoding": "gzip"}

    def send(self, name, url, page, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        headers = {"HX-Request": "true", "X-CSRFToken": token}
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        body = urlencode(form, doseq=True)
        return self.client.post(url, body, headers=headers, name=name, allow_redirects=False)


class Reader(Learner):
    weight = 3

    @task(3)
    def read(self):
        self.client.get(f"/lessons/{random.choice(LESSONS)}/", name="lesson")

    @task(2)
    def try_something(self):
        url = "/lessons/making-eleven/?try=2&answer=3C"
        self.client.get(url, headers={"HX-Request": "true"}, name="thing to try")


class Solver(Learner):
    weight = 2
    page = None

    @task
    def act(self):
        if self.page is None:
            self.kind = random.choice(list(ANSWERS))
            self.page = self.client.get(f"/exercises/{self.kind}/", name="question").text
        else:
            page, self.page = self.page, None
            link = re.search(r'hx-post="([^"]+)"', page)[1]
            self.send("answer", link, page, answer=ANSWERS[self.kind])


class Player(Learner):
    weight = 1
    url = None

    @task
    def act(self):
        if self.url is None:
            lobby = self.client.get("/play/", name="lobby").text
            started = self.send("deal", "/play/", lobby, players=2, level="expert")
            self.url = started.headers["Location"]
            self.page = self.client.get(self.url, name="table").text
        elif 'name="turn"' in self.page:
            self.move()
        else:
            for name, query in (("review", ""), ("review chart", "?summary=1")):
                self.client.get(f"{self.url}review/{query}", name=name)
            self.url = None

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
