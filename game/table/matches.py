"""The running score of the rounds that make up a match."""

from dataclasses import dataclass

from game.rules.match import Match
from game.rules.ruleset import Rules
from game.table.models import Game


@dataclass(frozen=True)
class ScoreSheet:
    """Its columns start with the owner's side and go on in order of play."""

    match: Match
    own_side: int

    @property
    def rows(self) -> list[list[int]]:
        """The scores after each finished round."""
        rules, results = self.match.rules, self.match.results
        after = (Match(rules, results[: count + 1]).scores for count in range(len(results)))
        return [scores[self.own_side :] + scores[: self.own_side] for scores in after]

    @property
    def winning_column(self) -> int | None:
        winner = self.match.winner
        return None if winner is None else (winner - self.own_side) % self.match.rules.sides


def match_up_to(game: Game) -> ScoreSheet:
    rules = Rules.from_switches(game.rules)
    rounds = list(
        Game.objects.filter(match=game.match, started__lte=game.started)
        .order_by("started")
        .prefetch_related("moves")
    )
    states = (each.replay() for each in rounds)
    results = tuple(state.result() for state in states if state.is_over)
    return ScoreSheet(Match(rules, results), rules.side_of(rounds[0].seat))
