"""An evening as its log has it: who is there, and each stage's games.

Any log replays, even one merged from two phones that disagree. A game that cannot stand is left
out, and comes back if what was against it is undone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations, count
from math import ceil

from tutorial.evenings.log import MOST_NAMES, Drawn, Event, Guest, Listed, Opened, Planned, Scored

#: Of guests, and of games in a stage. Only a made-up log has more, and the rest are passed over.
MOST_REPLAYED = 2 * MOST_NAMES


@dataclass(eq=False)
class Game:
    key: str
    stage: int
    table: int
    teams: tuple[str, str]
    #: The keys of the guests who sit there, by side.
    sides: list[list[str]]
    score: Scored | None = None
    matches: list[Opened] = field(default_factory=list)

    @property
    def winner(self) -> int | None:
        return self.score.winner if self.score else None

    @property
    def is_decided(self) -> bool:
        return self.winner is not None

    @property
    def is_settled_by_the_host(self) -> bool:
        return self.score is not None and self.is_decided and self.score.source is None

    @property
    def seats(self) -> list[str]:
        """In order of play, so partners sit opposite."""
        return [guest for pair in zip(*self.sides, strict=True) for guest in pair]


@dataclass(eq=False)
class Stage:
    #: As the log has it. Pages count only the stages in which a game stands.
    key: int
    games: list[Game] = field(default_factory=list)
    resting: list[str] = field(default_factory=list)
    for_fun: list[tuple[str, str]] = field(default_factory=list)

    @property
    def seated(self) -> set[str]:
        return {team for game in self.games for team in game.teams}

    @property
    def drawn_for(self) -> set[str]:
        return {*self.seated, *self.resting, *(team for pair in self.for_fun for team in pair)}

    @property
    def is_over(self) -> bool:
        return all(game.is_decided for game in self.games)

    def free_tables(self) -> Iterator[int]:
        taken = {game.table for game in self.games}
        return (number for number in count(1) if number not in taken)


class Tournament:
    def __init__(self, events: Iterable[Event], *, team_size: int, is_knockout: bool) -> None:
        self.team_size, self.is_knockout = team_size, is_knockout
        self.guests: dict[str, Guest] = {}
        #: Who is in each team, or was when it could last play.
        self.lineups: dict[str, list[str]] = {}
        #: The teams that have enough people here, in the order of the lot.
        self.present: list[str] = []
        self.plan = Planned()
        #: Every game that was ever drawn, by its key.
        self.drawn: dict[str, Game] = {}
        self.last_drawn = 0
        self._as_drawn: dict[int, Stage] = {}
        self._games_drawn: Counter[str] = Counter()
        for event in events:
            self._replay(event)

        #: Of a knockout.
        self.out: set[str] = set()
        settled = [self._settled(self._as_drawn[key]) for key in sorted(self._as_drawn)]
        self.stages = [stage for stage in settled if stage.games]

    @property
    def games(self) -> list[Game]:
        return [game for stage in self.stages for game in stage.games]

    @property
    def in_play(self) -> list[str]:
        return [team for team in self.present if team not in self.out]

    @property
    def is_between_stages(self) -> bool:
        return not self.stages or self.stages[-1].is_over

    @property
    def is_over(self) -> bool:
        if self.is_stopped or len(self.in_play) < 2:
            return True
        is_played_out = not self.is_knockout and len(self.stages) >= self.stages_planned
        return is_played_out and self.is_between_stages

    @property
    def takes_newcomers(self) -> bool:
        """Nobody walks straight into a final."""
        is_the_final = self.is_knockout and len(self.stages) > 1 and len(self.in_play) < 3
        return not (self.is_over or is_the_final)

    @property
    def step(self) -> str:
        """Changes whenever the host goes on."""
        return f"{self.last_drawn}{' stopped' * self.is_stopped}"

    @property
    def is_stopped(self) -> bool:
        return self.plan.is_stopped and not self.is_knockout

    @property
    def teams(self) -> list[str]:
        """Without those who left before they played."""
        taking_part = {*self.present, *(team for game in self.games for team in game.teams)}
        return [team for team in self.lineups if team in taking_part]

    @property
    def meetings(self) -> Counter[frozenset[str]]:
        return Counter(frozenset(game.teams) for game in self.games)

    @property
    def stages_planned(self) -> int:
        if self.is_knockout:
            going_on = sum(not game.is_decided for game in self.games)
            return len(self.stages) + max(len(self.in_play) - going_on - 1, 0).bit_length()
        if self.plan.stages:
            return max(self.plan.stages, len(self.stages))
        if not (to_meet := self.still_to_meet).total():
            return len(self.stages)
        at_every_table = ceil(to_meet.total() / 2 / (len(self.present) // 2))
        return len(self.stages) + max(at_every_table, *to_meet.values())

    @property
    def still_to_meet(self) -> Counter[str]:
        """For each team that is here, how many of the others it has not been drawn against."""
        meetings = self.meetings
        pairs = (pair for pair in combinations(self.present, 2) if not meetings[frozenset(pair)])
        return Counter(team for pair in pairs for team in pair)

    def stage_of(self, game: Game) -> Stage | None:
        """None if the game does not stand."""
        return next((stage for stage in self.stages if game in stage.games), None)

    def is_to_be_played(self, game: Game) -> bool:
        return not game.is_decided and self.stage_of(game) is not None

    def partners_of(self, guest: Guest) -> list[Guest]:
        """Those who are here."""
        here = (each for each in self.guests.values() if not each.has_left)
        return [each for each in here if each.team == guest.team and each.key != guest.key]

    def is_free(self, guest: Guest) -> bool:
        """Whether they could take another's place, and leave no team short."""
        return guest.has_left or guest.team in self.out or len(self.partners_of(guest)) != 1

    def names(self, guests: Iterable[str]) -> list[str]:
        return [self.guests[each].name for each in guests]

    def _replay(self, event: Event) -> None:
        match event:
            case Listed():
                self._list(event.guests)
            case Drawn():
                self._draw(event)
            case Planned():
                self.plan = event
            case Opened() if game := self.drawn.get(event.game):
                game.matches.append(event)
            case Scored() if game := self.drawn.get(event.game):
                self._score(game, event)

    def _score(self, game: Game, score: Scored) -> None:
        if score.source is None or not game.is_settled_by_the_host:
            game.score = score if score.totals or score.winner is not None else None
        if game.is_decided:
            # Whoever gave up a bye for it has had none, even if it is called off later.
            stage = self._as_drawn[game.stage]
            stage.resting = [team for team in stage.resting if team not in game.teams]

    def _list(self, guests: Iterable[Guest]) -> None:
        for guest in guests:
            if self.guests.get(guest.key, guest).team != guest.team:
                del self.guests[guest.key]
            if guest.key in self.guests or len(self.guests) < MOST_REPLAYED:
                self.guests[guest.key] = guest
        here = defaultdict(list)
        for guest in self.guests.values():
            if not guest.has_left:
                here[guest.team].append(guest.key)
        whole = {team: keys for team, keys in here.items() if len(keys) >= self.team_size}
        self.lineups |= whole
        self.present = [team for team in self.lineups if team in whole]
        for game in self._as_drawn[self.last_drawn].games if self._as_drawn else ():
            if not game.is_decided:
                for team, seated in zip(game.teams, game.sides, strict=True):
                    lineup = self.lineups[team]
                    reserves = (each for each in lineup if each not in seated)
                    seated[:] = [each if each in lineup else next(reserves) for each in seated]

    def _draw(self, drawn: Drawn) -> None:
        stage = self._as_drawn.setdefault(drawn.stage, Stage(drawn.stage))
        self.last_drawn = max(self.last_drawn, drawn.stage)
        if drawn.resting is not None:
            stage.resting = [team for team in drawn.resting if team in self.lineups]
            stage.for_fun = [pair for pair in drawn.for_fun if self.lineups.keys() >= set(pair)]
        for table, *teams in drawn.pairings[: MOST_REPLAYED - len(stage.games)]:
            key = "-".join([str(drawn.stage), *sorted(teams)])
            if key not in self.drawn and self.lineups.keys() >= set(teams):
                sides = list(map(self._next_to_sit, teams))
                self.drawn[key] = Game(key, drawn.stage, table, (teams[0], teams[1]), sides)
                stage.games.append(self.drawn[key])

    def _next_to_sit(self, team: str) -> list[str]:
        """A team of three takes turns."""
        lineup = self.lineups[team]
        start = self._games_drawn[team] % len(lineup) if len(lineup) > self.team_size else 0
        self._games_drawn[team] += 1
        return (lineup * 2)[start : start + self.team_size]

    def _settled(self, drawn: Stage) -> Stage:
        """Of two games that want one team, the one that has got further stands."""
        stage, unfree = Stage(drawn.key), set(self.out)
        goes_on = drawn.key == self.last_drawn and not self.is_stopped
        for game in sorted(drawn.games, key=lambda game: (not game.is_decided, not game.score)):
            can_be_played = goes_on and all(team in self.present for team in game.teams)
            if (game.is_decided or can_be_played) and unfree.isdisjoint(game.teams):
                if any(each.table == game.table for each in stage.games):
                    game.table = next(stage.free_tables())
                stage.games.append(game)
                unfree.update(game.teams)
        stage.games.sort(key=lambda game: game.table)
        stage.resting = [team for team in drawn.resting if team not in unfree]
        stage.for_fun = [pair for pair in drawn.for_fun if unfree.isdisjoint(pair)]
        for game in stage.games if self.is_knockout else ():
            if game.winner is not None:
                self.out.add(game.teams[1 - game.winner])
        return stage
