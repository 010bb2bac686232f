"""Guests who come and go, and the teams that they make."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from tutorial.evenings.log import Guest, Listed
from tutorial.evenings.tournament import Tournament


def new_key(rng: Random) -> str:
    return rng.randbytes(4).hex()


def first_list(names: Sequence[str], team_size: int, rng: Random) -> Listed:
    """Neighbours are partners, and an odd one joins the last team. The teams' order is by lot."""
    teams = [new_key(rng) for _team in range(len(names) // team_size)]
    guests = [
        Guest(new_key(rng), name, teams[min(place // team_size, len(teams) - 1)])
        for place, name in enumerate(names)
    ]
    rng.shuffle(teams)
    return Listed(sorted(guests, key=lambda guest: teams.index(guest.team)))


def arrivals(names: Sequence[str], rng: Random) -> list[Guest]:
    return [Guest(new_key(rng), name, new_key(rng)) for name in names]


def with_partners_found(tournament: Tournament, changed: Sequence[Guest], rng: Random) -> Listed:
    """These changes, and whatever else it takes for nobody to be left without a partner.

    Whoever is alone gets another who is, or else the third of a team of three, or else becomes one.
    """
    guests = {each.key: each for each in changed}
    teams = defaultdict(list)
    for guest in (tournament.guests | guests).values():
        if not guest.has_left and guest.team not in tournament.out:
            teams[guest.team].append(guest)
    alone = [team[0] for team in teams.values() if len(team) < tournament.team_size]
    if tournament.is_knockout:
        # Or they might go through with those whom they were to play.
        alone = [guest for guest in alone if guest.team not in tournament.lineups]
    thirds = [guest for team in teams.values() for guest in team[2:]]
    pairs = [key for key, team in teams.items() if len(team) == 2]

    def move(guest: Guest, team: str) -> None:
        guests[guest.key] = guest._replace(team=team)

    # Those whose team has played come first, so that it goes on. Newcomers stay with each other.
    alone.sort(key=lambda guest: guest.team not in tournament.lineups)
    while len(alone) > 1:
        second, first = alone.pop(), alone.pop()
        move(second, first.team)
        pairs.append(first.team)
    if alone and thirds:
        move(thirds.pop(), alone[0].team)
    elif alone and pairs:
        move(alone[0], pairs[-1])
    while len(thirds) > 1:
        team = new_key(rng)
        move(thirds.pop(), team)
        move(thirds.pop(), team)
    return Listed(list(guests.values()))
