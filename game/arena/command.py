"""The `arena` command: two sides play duplicate decks."""

import argparse
import json
import os
import sys
from contextlib import closing, suppress
from pathlib import Path

from game.arena.contest import Contest, play_decks
from game.arena.duplicate import DeckResult
from game.arena.errors import ArenaError
from game.arena.logbook import Logbook
from game.arena.sides import BUILT_IN, check_side
from game.arena.summary import report
from game.rules.ruleset import HOME, ONLINE, Rules, RulesError

RULE_SETS = {"online": ONLINE, "home": HOME}
LONGEST_TIMEOUT = 24 * 60 * 60
FAILED, INTERRUPTED = 2, 130


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", help=f"{', '.join(BUILT_IN)}, or an engine's command in quotes")
    add("b", metavar="B", help="likewise; it plays every other side")
    add("--decks", type=int, default=200, help="each is played from every side (default: 200)")
    add("--matches", action="store_true", help="play a whole match in place of each deck's round")
    add("--seed", type=int, default=0, help="picks the decks (default: 0)")
    add("--rules", default="online", help="online (the default), home, or switches as JSON")
    add("--players", type=int, help="2 (the default), 3 or 4")
    add("--partners", action="store_true", help="four players in two sides")
    add("--jobs", type=int, default=os.cpu_count() or 1, help="processes (default: one a core)")
    add("--level", default="expert", help="the level that a command is asked for (default: expert)")
    add("--timeout", type=float, default=30, help="seconds for a command's move (default: 30)")
    add("--log", type=Path, help="save each deck's result here, and go on from those saved")


def run(arguments: argparse.Namespace) -> int:
    results: list[DeckResult] = []
    status = 0
    try:
        _play(_contest(arguments), arguments, results)
    except (ArenaError, RulesError) as error:
        print(f"arena: {error}", file=sys.stderr)
        return FAILED
    except KeyboardInterrupt:
        status = INTERRUPTED
    if results:
        print(report(arguments.a, arguments.b, results, matches=arguments.matches))
    return status


def _contest(arguments: argparse.Namespace) -> Contest:
    for option in ("decks", "jobs"):
        if getattr(arguments, option) < 1:
            raise ArenaError(f"--{option} must be at least 1")
    if not 0 < arguments.timeout <= LONGEST_TIMEOUT:
        raise ArenaError(f"--timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds")
    switches = _switches(arguments.rules)
    if arguments.partners:
        switches |= {"players": 4, "partners": True}
    if arguments.players is not None:
        switches["players"] = arguments.players
    rules = Rules.from_switches(switches)
    if arguments.matches and rules.target is None:
        raise ArenaError("--matches needs rules with a target, such as --rules home")
    for side in (arguments.a, arguments.b):
        check_side(side, rules)
    return Contest(
        arguments.a, arguments.b, rules, arguments.seed, arguments.level, arguments.matches
    )


def _switches(text: str) -> dict[str, object]:
    if text in RULE_SETS:
        return RULE_SETS[text].switches()
    with suppress(ValueError):
        if isinstance(switches := json.loads(text), dict):
            return switches
    raise ArenaError(f"--rules must be {', '.join(RULE_SETS)} or a JSON object of switches")


def _play(contest: Contest, arguments: argparse.Namespace, results: list[DeckResult]) -> None:
    """Adds to `results` as it goes, so that an interrupted contest still has a report."""
    # Every `chaharbarg` command imports this module, and a web worker should not carry tqdm.
    from tqdm import tqdm

    log = Logbook(arguments.log, contest) if arguments.log else None
    saved = {result.deck: result for result in log.results} if log else {}
    results += [result for deck, result in saved.items() if deck < arguments.decks]
    decks = [deck for deck in range(arguments.decks) if deck not in saved]
    with (
        closing(play_decks(contest, decks, arguments.jobs, arguments.timeout)) as played,
        tqdm(
            total=arguments.decks, initial=len(results), unit="deck", disable=None, leave=False
        ) as bar,
    ):
        for result in played:
            results.append(result)
            if log:
                log.add(result)
            bar.update()
