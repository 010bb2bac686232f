"""Who plays whom, and who has a bye."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from tutorial.evenings.log import Drawn, Pairing
from tutorial.evenings.matching import Graph, Pair, most_pairs
from tutorial.evenings.tournament import Stage, Tournament

#: Whoever is paired with this has the bye.
NOBODY = ""


def next_stage(tournament: Tournament) -> Drawn:
    return _whole_stage(tournament, tournament.last_drawn + 1)


def more_tables(tournament: Tournament) -> Drawn | None:
    """For those whom an arrival, a leaver or a correction has left with no game in this stage."""
    if tournament.is_over:
        return None
    if not tournament.stages or tournament.stages[-1].key != tournament.last_drawn:
        return _whole_stage(tournament, tournament.last_drawn or 1)
    *earlier, stage = tournament.stages
    idle = [team for team in tournament.in_play if team not in stage.seated]
    if tournament.is_knockout:
        byes = _byes(earlier, tournament.in_play)
        idle.sort(key=lambda team: (team in stage.resting, -byes[team]))
        going_through = len(idle) + sum(
            any(team in tournament.in_play for team in game.teams) for game in stage.games
        )
        pairs = _in_pairs(idle, going_through - _power_of_two_up_to(going_through))
    else:
        pairs = [] if stage.is_over else most_pairs(_who_may_meet(idle, tournament.meetings, 0))
    return Drawn(stage.key, _at_tables(tournament, pairs, stage)) if pairs else None


def _whole_stage(tournament: Tournament, key: int) -> Drawn:
    teams = tournament.in_play
    byes = _byes(tournament.stages, teams)
    pairs = _knockout(tournament, byes) if tournament.is_knockout else _everyone(tournament, byes)
    paired = {team for pair in pairs for team in pair}
    resting, for_fun = [team for team in teams if team not in paired], []
    if not (tournament.is_knockout or tournament.plan.stages):
        meetings = tournament.meetings
        for_fun = [pair for pair in pairs if meetings[frozenset(pair)]]
    games = [pair for pair in pairs if pair not in for_fun]
    return Drawn(key, _at_tables(tournament, games, Stage(key)), resting, for_fun)


def _byes(stages: Sequence[Stage], teams: Sequence[str]) -> dict[str, int]:
    """Whoever missed a stage in another way is level with those who have had the most."""

    def carried_on(byes: Mapping[str, int], there: Sequence[str]) -> dict[str, int]:
        most = max((byes[team] for team in there if team in byes), default=0)
        return {team: byes.get(team, most) for team in there}

    byes: dict[str, int] = {}
    for stage in stages:
        byes = carried_on(byes, list(stage.drawn_for))
        byes |= {team: byes[team] + 1 for team in stage.resting}
    return carried_on(byes, teams)


def _at_tables(tournament: Tournament, pairs: Sequence[Pair], stage: Stage) -> list[Pairing]:
    """Whoever has dealt first less often does so now."""
    firsts = Counter(game.teams[0] for game in tournament.games)
    in_order = (sorted(pair, key=firsts.__getitem__) for pair in pairs)
    return [
        Pairing(table, *pair) for pair, table in zip(in_order, stage.free_tables(), strict=False)
    ]


# A knockout


def _knockout(tournament: Tournament, byes: Mapping[str, int]) -> list[Pair]:
    """Just so many games that 2, 4, 8 or 16 are left, after which nobody needs a bye."""
    teams, last = tournament.in_play, tournament.stages[-1:]
    games = len(teams) - _power_of_two_up_to(len(teams) - 1)
    have_played = last[0].seated if last else set()
    playing = sorted(teams, key=lambda team: (-byes[team], team in have_played))[: 2 * games]
    playing.sort(key=teams.index)
    # Those who have just had a bye do not meet each other, if there are others for them.
    fresh = [team for team in playing if team not in have_played]
    winners = [team for team in playing if team in have_played]
    mixed = list(zip(fresh, winners, strict=False))
    return mixed + _in_pairs([*fresh[len(mixed) :], *winners[len(mixed) :]], games)


def _power_of_two_up_to(number: int) -> int:
    return 1 << (number.bit_length() - 1)


def _in_pairs(teams: Sequence[str], most: int) -> list[Pair]:
    return list(zip(teams[::2], teams[1::2], strict=False))[:most]


# Everyone against everyone


def _everyone(tournament: Tournament, byes: Mapping[str, int]) -> list[Pair]:
    """As many new pairs as there can be, and then of those who have met once, and so on."""
    teams, meetings, to_meet = tournament.in_play, tournament.meetings, tournament.still_to_meet
    # If every game that is left is one team's, there is no stage without them.
    needed = [team for team in to_meet if 2 * to_meet[team] == to_meet.total()]
    may_rest = [team for team in teams if tournament.plan.stages or team not in needed] or teams
    due_a_bye = [team for team in may_rest if byes[team] == min(map(byes.__getitem__, may_rest))]
    planned = _schedule(tournament)
    there = [pair for pair in planned if {*pair} <= {*teams}]
    if len(there) < len(teams) // 2 or len({meetings[frozenset(pair)] for pair in there}) > 1:
        # Someone has come or gone, so whoever has the most games left is seated first.
        planned = list(combinations(sorted(teams, key=lambda team: -to_meet[team]), 2))
    pairs: list[Pair] = []
    for times_met in range(len(tournament.stages) + 1):
        graph = _who_may_meet(teams, meetings, times_met)
        if any(graph.values()):
            first_try = _first_come(planned, graph)
            if len(teams) % 2:
                first_try = _with_a_bye(
                    first_try, graph, sorted(due_a_bye, key=to_meet.__getitem__)
                )
            pairs += most_pairs(graph, first_try)
            teams = [team for team in teams if not any(team in pair for pair in pairs)]
    return [pair for pair in pairs if NOBODY not in pair]


def _first_come(wanted: Sequence[Pair], graph: Graph) -> list[Pair]:
    pairs, free = [], set(graph)
    for one, other in wanted:
        if {one, other} <= free and other in graph[one]:
            pairs.append((one, other))
            free -= {one, other}
    return pairs


def _with_a_bye(pairs: list[Pair], graph: dict[str, list[str]], due: list[str]) -> list[Pair]:
    """It adds `NOBODY` to the graph, and pairs it, so that one of those `due` gets it."""
    graph[NOBODY] = due
    for team in due:
        graph[team].append(NOBODY)
    resting = min(due, key=lambda team: any(team in pair for pair in pairs))
    return [(resting, NOBODY), *(pair for pair in pairs if resting not in pair)]


def _who_may_meet(
    teams: Sequence[str], meetings: Counter[frozenset[str]], times_met: int
) -> dict[str, list[str]]:
    return {
        team: [
            each
            for each in teams
            if each != team and meetings[frozenset((team, each))] <= times_met
        ]
        for team in teams
    }


def _schedule(tournament: Tournament) -> list[Pair]:
    """The next stage by the circle method, laid out from the first stage as that was played.

    While nobody comes or goes after the first stage, it pairs everyone with everyone once.
    """
    opening = [
        team for stage in tournament.stages[:1] for game in stage.games for team in game.teams
    ]
    order = [*opening, *(team for team in tournament.teams if team not in opening)]
    order += [NOBODY] * (len(order) % 2)
    fixed, *turning = [*order[::2], *order[::-2]]
    turn = len(tournament.stages) % len(turning)
    ring = [fixed, *turning[turn:], *turning[:turn]]
    return [(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]
