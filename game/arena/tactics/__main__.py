"""Measure the tactics that the lessons teach."""

import argparse

from game.arena.options import positive
from game.arena.tactics import frequencies, last_deal
from game.arena.tactics.habits import HABITS
from game.arena.tactics.trials import WithHabit, margin, simple, skilled, skilled_without_reading
from game.rules.ruleset import ONLINE, Rules


def _habit(name: str, rules: Rules, decks: int, seed: int) -> None:
    novice, veteran = WithHabit(simple, HABITS[name]), WithHabit(skilled, HABITS[name])
    gain = margin(novice, simple, rules, decks, seed).as_points()
    cost = margin(veteran, skilled, rules, decks, seed).as_points()
    agrees = veteran.agreements / max(veteran.occasions, 1)
    print(f"{name}: simple player {gain}, skilled player {cost}, who agrees {agrees:.0%}")


def _reading(decks: int, seed: int) -> None:
    blind = margin(skilled_without_reading, skilled, ONLINE, decks, seed)
    offered, passed = frequencies.holds_sur_card(decks, seed)
    print(f"reading nothing into the opponent's moves: {blind.as_points()}")
    print(f"holds the rank for a sur: {offered.as_share()}; after missing it: {passed.as_share()}")


def _tied_clubs(decks: int, seed: int) -> None:
    print(f"tied clubs lead, four players: {frequencies.tied_clubs_lead(decks, seed).as_share()}")


def _last_deal(decks: int, seed: int) -> None:
    for name, mean in last_deal.study(decks, seed).items():
        print(f"{name}: {mean.value:.3f} ± {mean.error:.3f}")


STUDIES = {"reading": _reading, "tied-clubs": _tied_clubs, "last-deal": _last_deal}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m game.arena.tactics", description=__doc__)
    names = [*HABITS, *STUDIES]
    parser.add_argument("names", nargs="+", choices=names, metavar="NAME", help=", ".join(names))
    parser.add_argument("--decks", type=positive, default=5000)
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2, help="for habits")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name in STUDIES:
            STUDIES[name](arguments.decks, arguments.seed)
        else:
            _habit(name, Rules(players=arguments.players), arguments.decks, arguments.seed)


if __name__ == "__main__":
    main()
