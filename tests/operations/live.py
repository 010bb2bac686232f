import json
import os
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

import psutil

from game.rules import Cards, Move
from game.rules.board import Board
from game.rules.cards import parse_in_order
from game.rules.ruleset import ONLINE
from game.rules.view import View
from tutorial.bench.process import SERVE, SITE_VARIABLES, running


def postgres(statement):
    import psycopg

    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(statement)


def eventually(condition):
    for _ in range(300):
        if condition():
            return True
        time.sleep(0.1)
    return False


def includes(now, then):
    """Later releases may export more, but never less."""
    if isinstance(then, dict):
        return all(includes(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(includes, now, then))
    return now == then


def assert_serves_the_site(url):
    page = urlopen(f"{url}/lessons/sur/").read().decode()
    assert "در این درس" in page
    assets = set(re.findall(r'"(/static/[^"#]+)', page))
    assert len(assets) >= 5
    for asset in assets:
        assert "immutable" in urlopen(url + asset).headers["Cache-Control"]


def has_ended(process):
    def is_gone():
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(is_gone)


@dataclass
class Site:
    data: Path
    environment: dict

    def serve(self, workers=1):
        command = [*SERVE, "--workers", str(workers)]
        return running(self.data, command, self.environment, subprocess.DEVNULL)

    def command(self, *arguments):
        env = {name: v for name, v in os.environ.items() if not name.startswith(SITE_VARIABLES)}
        env |= self.environment | {"CHAHARBARG_DATA": str(self.data)}
        command = [sys.executable, "-m", "tutorial", *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True)


class LiveClient:
    """Keeps its cookies from server to server, as a browser behind one address does."""

    def __init__(self, url):
        self.url, self.cookies = url, CookieJar()
        self.ask("/play/")

    def ask(self, path, form=None, headers=None):
        token = next((each.value for each in self.cookies if each.name == "csrftoken"), "")
        body = None if form is None else urlencode(form, doseq=True).encode()
        headers = {"X-CSRFToken": token, "Origin": self.url, **(headers or {})}
        request = Request(self.url + path, body, headers)
        try:
            response = build_opener(HTTPCookieProcessor(self.cookies)).open(request, timeout=60)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.status, response.read().decode(), response.url.removeprefix(self.url)

    def data(self):
        return json.loads(self.ask("/account/data/")[1])

    def new_game(self):
        return self.ask("/play/", {"players": 2, "level": "casual"})[2]

    def new_question(self):
        return re.search('hx-post="([^"]+)"', self.ask("/exercises/sur/")[1])[1]

    def next_move(self):
        """The address and form of a legal move in the newest game, dealing one if need be."""
        games = self.data()["games"]
        if not games or "hand" not in games[-1]:
            self.new_game()
            games = self.data()["games"]
        game = games[-1]
        board = Board.start(parse_in_order(game["opening"]), ONLINE)
        for move in game["moves"]:
            board = board.play(Move.parse(move))
        move = View.of_mover(board, Cards.parse(game["hand"])).legal_moves()[0]
        form = {"turn": board.turn, "card": move.card, "take": list(move.taken)}
        return f"/play/{game['id']}/", form
