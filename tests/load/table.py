"""Compares the processor time that the table and the dearest pages cost this checkout and another.

Both serve at once, and take turns request by request, so that a busy machine slows them alike.
"""

import argparse
import gzip
import re
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from game.rules import Card, Cards, captures
from tutorial.bench.client import Browser
from tutorial.bench.process import SERVE, running

#: A rule set's code, and how many of its rounds are played at one table.
GAMES = {"in a single round": ("online", 1), "in a match's first three rounds": ("home", 3)}
OWN_TURNS = range(0, 48, 2)
PAGES = {"Home": "/", "The lobby": "/play/", "Analysis": "/analysis/", "Practise": "/exercises/"}


class Contender:
    def __init__(self, server):
        self.server, self.browser = server, Browser(server.url)
        self.costs = defaultdict(list)

    def sit_down(self, rules):
        self.table = self.browser.ask("/play/", {"players": 2, "level": "beginner", "rules": rules})

    def go_on(self):
        self.table = self.browser.ask(f"{self.table}again/", {})

    def take_a_turn(self, game):
        with self.timing(f"Showing the table, {game}"):
            self.browser.ask(self.table)
        move = first_move(gzip.decompress(self.browser.body).decode())
        with self.timing(f"A move, {game}"):
            self.browser.ask(self.table, move)

    @contextmanager
    def timing(self, what):
        before = self.server.processor_time()
        yield
        self.costs[what].append(self.server.processor_time() - before)


def first_move(page):
    def values(name):
        return re.findall(rf'name="{name}" value="(\w+)"', page)

    card, table = Card.parse(values("card")[0]), Cards.parse(" ".join(values("take")))
    taken = next(iter(captures(card, table)), ())
    return {"turn": values("turn")[0], "card": card, "take": list(taken)}


def play(contenders, game):
    rules, rounds = GAMES[game]
    for contender in contenders:
        contender.sit_down(rules)
    for _ in range(rounds):
        for _ in OWN_TURNS:
            for contender in contenders:
                contender.take_a_turn(game)
        for contender in contenders:
            contender.go_on()


def look_around(contenders, when):
    for name, path in PAGES.items():
        for contender in contenders:
            contender.browser.ask(path)
        for _ in range(150):
            for contender in contenders:
                with contender.timing(f"{name}, {when}"):
                    contender.browser.ask(path)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.load.table", description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout with its .venv")
    parser.add_argument("--rounds", type=int, default=6, help="of each kind of game")
    given = parser.parse_args()
    with ExitStack() as stack:
        contenders = []
        for python in (sys.executable, given.other.absolute() / ".venv/bin/python"):
            data = Path(stack.enter_context(TemporaryDirectory()))
            serving = running(data, [python, *SERVE[1:]], log=subprocess.DEVNULL)
            contenders.append(Contender(stack.enter_context(serving)))
        play(contenders, "in a single round")
        for contender in contenders:
            contender.costs.clear()  # That round warmed them up.
        for contender in contenders:
            contender.browser = Browser(contender.server.url)
            contender.sit_down("online")
        look_around(contenders, "in a first game")
        for game, (_rules, rounds) in GAMES.items():
            for _ in range(given.rounds // rounds):
                play(contenders, game)
        look_around(contenders, "after those games")
    print("| What | This checkout | The other | Ratio |\n|---|---|---|---|")
    for what in sorted(contenders[0].costs):
        ours, theirs = (1000 * mean(each.costs[what]) for each in contenders)
        print(f"| {what} | {ours:.1f} ms | {theirs:.1f} ms | {ours / theirs:.2f} |")


main()
