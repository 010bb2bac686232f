"""The teams in order, and the champion."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from tutorial.evenings.tournament import Tournament


class Criterion(IntEnum):
    """What teams are compared on, in order: each breaks a tie in those before it."""

    #: So a bye is worth half a win. In a knockout, this is how far they got.
    WINS_LESS_LOSSES = 0
    WINS = 1
    WINS_AMONG_THE_LEVEL = 2
    POINTS = 3


@dataclass(frozen=True)
class Standing:
    team: str
    #: From 1. Teams that nothing parts share one.
    place: int
    won: int
    lost: int
    #: Its points, less its opponents'.
    difference: int
    #: A figure for each `Criterion`; more is better.
    merits: tuple[int, ...]


def standings(tournament: Tournament) -> list[Standing]:
    won: Counter[str] = Counter()
    lost: Counter[str] = Counter()
    difference: Counter[str] = Counter()
    beaten = []
    for game in tournament.games:
        if game.score and (side := game.winner) is not None:
            winner, loser = game.teams[side], game.teams[1 - side]
            margin = (
                2 * game.score.totals[side] - sum(game.score.totals) if game.score.totals else 0
            )
            won[winner] += 1
            lost[loser] += 1
            difference.update({winner: margin, loser: -margin})
            beaten.append((winner, loser))

    if tournament.is_knockout:
        merits = _how_far(tournament)
    else:
        level = {team: (won[team] - lost[team], won[team]) for team in tournament.teams}
        among: Counter[str] = Counter()
        for winner, loser in beaten:
            if level[winner] == level[loser]:
                among.update({winner: 1, loser: -1})
        merits = {team: (*own, among[team], difference[team]) for team, own in level.items()}
    ranked = sorted(merits.values(), reverse=True)
    found = [
        Standing(team, ranked.index(own) + 1, won[team], lost[team], difference[team], own)
        for team, own in merits.items()
    ]
    return sorted(found, key=lambda standing: standing.place)


def _how_far(tournament: Tournament) -> Mapping[str, tuple[int, ...]]:
    """Whoever leaves unbeaten has got further than the one whom they last beat."""
    reached = dict.fromkeys(tournament.teams, 0)
    for number, stage in enumerate(tournament.stages):
        for team in stage.seated:
            reached[team] = 2 * number + (team not in tournament.out)
    reached |= dict.fromkeys(tournament.in_play, 2 * len(tournament.stages))
    return {team: (figure,) for team, figure in reached.items()}


def champions(tournament: Tournament, ranked: list[Standing]) -> list[Standing]:
    """Several if nothing parts them. There is none until it is over, or if no game was won."""
    has_results = any(each.won for each in ranked)
    return [each for each in ranked if each.place == 1 and has_results and tournament.is_over]


def parted_by(ahead: Standing, behind: Standing) -> Criterion | None:
    compared = zip(Criterion, ahead.merits, behind.merits, strict=False)
    return next((criterion for criterion, ours, theirs in compared if ours != theirs), None)
