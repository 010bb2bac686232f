"""Every draw, of every size, whoever comes and goes. None of this needs a database."""

from collections import Counter
from functools import cache
from itertools import chain, combinations
from math import ceil, log2
from random import Random

import pytest

from tutorial.evenings import draws, guests, standings
from tutorial.evenings.log import Drawn, Planned, Scored
from tutorial.evenings.matching import most_pairs
from tutorial.evenings.tournament import Tournament

SIZES = range(3, 33)


class Party:
    """Holds each draw to its promises as it is made."""

    def __init__(self, count, seed, team_size=1, is_knockout=False):
        self.rng, self.events, self.arrived = Random(seed), [], count
        self.spared_a_bye, self.was_rewritten = set(), False
        self.format = {"team_size": team_size, "is_knockout": is_knockout}
        self.write(guests.first_list([f"G{n}" for n in range(count)], team_size, self.rng))
        self.write(draws.more_tables(self.now))

    def write(self, *events):
        if events := list(filter(None, events)):
            before = (
                Tournament(self.events, **self.format) if isinstance(events[0], Drawn) else None
            )
            self.events += events
            self.now = Tournament(self.events, **self.format)
            if before:
                self.check(before, events[0])

    def check(self, before, drawn):
        stage = self.now.stages[-1]
        people = [guest for game in stage.games for guest in game.seats]
        pairs = [frozenset(each[1:]) for each in drawn.pairings]
        assert pairs
        assert {frozenset(game.teams) for game in stage.games} >= set(pairs)
        assert len({game.table for game in stage.games}) == len(stage.games)
        going_on = [guest for game in stage.games if not game.is_decided for guest in game.seats]
        assert len(set(going_on)) == len(going_on), "someone sits at two tables"
        assert not any(self.now.guests[each].has_left for each in going_on)
        if drawn.resting is None:
            return
        assert len(set(people)) == len(people)
        assert sorted([*stage.seated, *stage.resting, *chain(*stage.for_fun)]) == sorted(
            before.in_play
        )
        throughout = [
            team
            for team in before.in_play
            if all(team in each.drawn_for for each in self.now.stages)
        ]
        byes = Counter(team for each in self.now.stages for team in each.resting)
        if not (before.is_knockout or before.plan.stages):
            # The one exception: whoever is due a bye is in every game that is left.
            met = before.meetings
            left = [
                set(pair) for pair in combinations(before.present, 2) if not met[frozenset(pair)]
            ]
            self.spared_a_bye |= set.intersection(*left)
        counts = [byes[team] for team in throughout if team not in self.spared_a_bye] or [0]
        playing = [byes[team] for team in {*throughout} - {*stage.resting} - self.spared_a_bye]
        assert all(
            byes[team] - 1 <= each for team in {*throughout} & {*stage.resting} for each in playing
        )
        # A correction that strikes played games out can take their stage's byes with them.
        standing = set(self.now.games)
        is_rewritten = any(
            game.is_decided and game not in standing for game in self.now.drawn.values()
        )
        self.was_rewritten |= is_rewritten
        assert max(counts) - min(counts) <= 1 or self.was_rewritten
        if not before.is_knockout:
            assert len(stage.resting) == len(before.in_play) % 2
            if len(before.in_play) <= 12:
                met = before.meetings
                there = stage.drawn_for - set(stage.resting)
                assert sum(not met[pair] for pair in pairs) == most_new_pairs(there, met)

    def play_the_stage(self, share=1):
        games = [game for game in self.now.stages[-1].games if not game.is_decided]
        chosen = self.rng.sample(games, ceil(share * len(games)))
        self.write(*(Scored(game.key, winner=self.rng.randrange(2)) for game in chosen))

    def go_on(self):
        if not self.now.is_over and self.now.is_between_stages:
            self.write(draws.next_stage(self.now))

    def play_to_the_end(self):
        for _stage in range(70):
            if self.now.is_over:
                return self
            self.play_the_stage()
            self.go_on()
        raise AssertionError("it never ends")

    def change(self, *changed):
        self.write(guests.with_partners_found(self.now, changed, self.rng))
        self.write(draws.more_tables(self.now))

    def arrive(self):
        self.arrived += 1
        self.change(*guests.arrivals([f"G{self.arrived}"], self.rng))

    def leave_or_come_back(self):
        guest = self.rng.choice(list(self.now.guests.values()))
        self.change(guest._replace(has_left=not guest.has_left))

    def correct(self):
        if decided := [game for game in self.now.games if game.is_decided]:
            game = self.rng.choice(decided)
            self.write(Scored(game.key, winner=1 - game.winner))
            self.write(draws.more_tables(self.now))


def most_new_pairs(teams, met):
    """By trying every way."""

    @cache
    def best(left):
        if len(left) < 2:
            return 0
        first, *others = left
        rest = frozenset(others)
        ways = (1 + best(rest - {each}) for each in others if not met[frozenset((first, each))])
        return max([best(rest), *ways])

    return best(frozenset(teams))


@pytest.mark.parametrize("count", SIZES)
def test_everyone_meets_everyone_once_and_has_as_many_byes(count):
    played = Party(count, count).play_to_the_end().now
    assert played.meetings == Counter(map(frozenset, combinations(played.present, 2)))
    assert len(played.stages) == count - 1 + count % 2
    byes = sorted(team for stage in played.stages for team in stage.resting)
    assert byes == sorted(played.present) * (count % 2)
    firsts = Counter(game.teams[0] for game in played.games)
    assert all(abs(firsts[team] - (count - 1) / 2) <= 2 for team in played.present)


@pytest.mark.parametrize("count", SIZES)
def test_a_knockout_has_all_its_byes_first_and_one_unbeaten_champion(count):
    party = Party(count, count, is_knockout=True)
    assert party.now.stages_planned == ceil(log2(count))
    played = party.play_to_the_end().now
    assert (len(played.games), len(played.stages)) == (count - 1, ceil(log2(count)))
    assert not any(stage.resting for stage in played.stages[1:])
    first, second = played.stages[:2]
    among_the_rested = sum(set(game.teams) <= set(first.resting) for game in second.games)
    assert among_the_rested == max(len(first.resting) - len(first.games), 0) // 2
    ranked = standings.standings(played)
    assert [each.lost for each in standings.champions(played, ranked)] == [0]
    assert [each.place for each in ranked[:3]] == [1, 2, 3]


@pytest.mark.parametrize("is_knockout", [False, True])
def test_with_partners_nobody_is_left_out(is_knockout):
    for count in range(4, 33):
        played = Party(count, count, 2, is_knockout).play_to_the_end().now
        sizes = sorted(map(len, played.lineups.values()))
        assert sizes == [2] * (count // 2 - count % 2) + [3] * (count % 2)
        games = Counter(guest for game in played.games for guest in game.seats)
        for lineup in played.lineups.values():
            assert max(games[each] for each in lineup) - min(games[each] for each in lineup) <= 1


@pytest.mark.parametrize("is_knockout", [False, True])
@pytest.mark.parametrize("team_size", [1, 2])
def test_draws_stay_fair_whoever_comes_goes_or_is_corrected(team_size, is_knockout):
    for seed in range(60):
        count = Random(seed).choice([*range(2 + team_size, 14), *range(2 + team_size, 14), 21, 30])
        party = Party(count, seed, team_size, is_knockout)
        party.write(Planned(7) if seed % 3 == 0 else None)
        for _step in range(14):
            if party.now.is_over:
                break
            party.play_the_stage(party.rng.choice([0, 0.5, 1, 1]))
            party.rng.choice([party.arrive, party.leave_or_come_back, party.correct, party.go_on])()
            party.go_on()
            now = party.now
            here = [each for each in now.guests.values() if not each.has_left]
            unbeaten = [each for each in here if each.team not in now.out]
            if not is_knockout and len(here) > 1:
                assert all(each.team in now.in_play for each in unbeaten), "someone has no partner"
        ended = party.play_to_the_end().now
        if not (is_knockout or ended.plan.stages):
            meetings = ended.meetings
            assert all(meetings[frozenset(pair)] == 1 for pair in combinations(ended.present, 2))
        assert not is_knockout or max(each.lost for each in standings.standings(ended)) <= 1


@pytest.mark.parametrize("count", range(4, 14))
@pytest.mark.parametrize("change", ["arrive", "leave_or_come_back"])
def test_after_a_change_in_the_first_stage_everyone_still_meets_once(count, change):
    party = Party(count, count)
    getattr(party, change)()
    played = party.play_to_the_end().now
    assert played.meetings == Counter(map(frozenset, combinations(played.present, 2)))


def test_a_second_time_round_repeats_each_pair_once():
    for count in (3, 4, 7, 10):
        party = Party(count, count)
        party.write(Planned(2 * party.now.stages_planned))
        assert set(party.play_to_the_end().now.meetings.values()) == {2}


def test_no_graph_has_more_pairs_than_are_found():
    rng = Random(1)
    for _graph in range(400):
        names, density = "abcdefghijk"[: rng.randint(2, 11)], rng.uniform(0.1, 0.6)
        edges = {frozenset(pair) for pair in combinations(names, 2) if rng.random() < density}
        graph = {one: [each for each in names if frozenset((one, each)) in edges] for one in names}
        first_try = [tuple(sorted(min(edges, key=sorted)))] if edges else []
        pairs = most_pairs(graph, first_try)
        paired = [each for pair in pairs for each in pair]
        assert set(map(frozenset, pairs)) <= edges
        assert len(set(paired)) == len(paired)
        assert {each for pair in first_try for each in pair} <= set(paired)
        barred = Counter({frozenset(pair) for pair in combinations(names, 2)} - edges)
        assert len(pairs) == most_new_pairs(names, barred)
