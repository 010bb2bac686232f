"""Tries the strength on the levels' own rounds. Run it as a module for the figures."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from unittest.mock import patch

from tutorial.insights import strength
from tutorial.insights.landmarks import landmarks
from tutorial.insights.strength import Direction, Strength, Trend

ROUNDS = json.loads(Path(__file__).with_name("bots_rounds.json").read_text())
DRAWS = 2000


def share(holds, level, rounds, draws):
    """Of histories drawn from a level's rounds. Each is held out of the landmark that judges it."""
    rng, costs, held = Random(f"{level} {rounds}"), ROUNDS[level], 0
    for _ in range(draws):
        drawn = rng.choices(range(len(costs)), k=rounds)
        rest = [cost for index, cost in enumerate(costs) if index not in drawn]
        marks = tuple(fitted(mark, rest) if mark.level == level else mark for mark in landmarks())
        with patch.object(strength, "landmarks", lambda marks=marks: marks):
            held += holds([costs[index] for index in drawn])
    return held / draws


def fitted(mark, costs):
    mean = fmean(costs)
    variance = sum((cost - mean) ** 2 for cost in costs) / (len(costs) - 1)
    return replace(mark, cost=mean, dispersion=variance / mean)


def coverage(level, rounds, draws=DRAWS):
    truth = fmean(ROUNDS[level])

    def holds_the_truth(costs):
        least, most = Strength.of(costs).cost_interval
        return least <= truth <= most

    return share(holds_the_truth, level, rounds, draws)


def recognised(level, rounds, draws=DRAWS):
    return share(lambda costs: Strength.of(costs).nearest.level == level, level, rounds, draws)


def told_apart(level, rounds, draws=DRAWS):
    """Among casual, strong and expert, of which casual is the nearest to a beginner."""

    def is_named(costs):
        return Strength.of(costs).nearest.level.replace("beginner", "casual") == level

    return share(is_named, level, rounds, draws)


def ranked_rightly(weaker, stronger, rounds, draws=DRAWS):
    rng = Random(f"{weaker} {stronger} {rounds}")

    def figure(level):
        return -Strength.of(rng.choices(ROUNDS[level], k=rounds)).cost

    return fmean(figure(weaker) < figure(stronger) for _ in range(draws))


def false_trends(level, draws=DRAWS):
    return share(lambda costs: Trend.of(costs).direction != Direction.UNCLEAR, level, 20, draws)


def figures(mark, weaker):
    level = mark.level
    held = [coverage(level, rounds) for rounds in (1, 3, 10, 20)]
    return {
        "Rounds": len(ROUNDS[level]),
        "Points lost a round": f"{mark.lost:.1f}",
        "Cost of a round": f"{mark.cost:.1f} ± {stdev(ROUNDS[level]):.1f}",
        "The interval holds the truth, at 1, 3, 10 and 20 rounds": ", ".join(map(percent, held)),
        "Ten rounds rank above ten of the level below": (
            percent(ranked_rightly(weaker, level, 10)) if weaker else ""
        ),
        "Ten rounds name the level, of the three stronger": (
            percent(told_apart(level, 10)) if weaker else ""
        ),
        "Five rounds name the level, of all four": percent(recognised(level, 5)),
        "Ten rounds name the level, of all four": percent(recognised(level, 10)),
        "Twenty rounds show a trend that is not there": percent(false_trends(level)),
    }


def percent(part):
    return f"{part:.0%}"


if __name__ == "__main__":
    columns = list(map(figures, landmarks(), [None, *ROUNDS]))
    rows = [["", *ROUNDS], *([name, *(each[name] for each in columns)] for name in columns[0])]
    lines = [f"| {' | '.join(map(str, row))} |" for row in rows]
    print(lines[0], "|---" * len(rows[0]) + "|", *lines[1:], sep="\n")
