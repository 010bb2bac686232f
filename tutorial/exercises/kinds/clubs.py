from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import accumulate, product
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.rules.cards import CLUBS
from game.rules.ruleset import Rules
from game.rules.scoring import clubs_winner
from game.wording.names import player_name
from game.wording.results import why_clubs
from game.wording.sentences import say
from tutorial.exercises.kinds.generators.tables import shuffled
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.questions.task import Counts, Slip, Typed, Verdict, picked_option

SPLITS = {
    sides: [counts for counts in product(range(9), repeat=sides) if sum(counts) == len(CLUBS)]
    for sides in (3, 4)
}

TIED_LEADER = Slip(
    "tied-leader",
    gettext_lazy("Missing a tie for the most clubs"),
    gettext_lazy(
        "You probably looked only for the most. On this site, if there is a tie for the most, "
        "the fewest wins."
    ),
    "scoring#tied-clubs",
)


@dataclass(frozen=True)
class Clubs(Kind[int]):
    """An answer is a side, or one past the last side for nobody."""

    slug = "clubs"
    title = gettext_lazy("Who gets the clubs?")
    summary = gettext_lazy("Thirteen clubs, and one bonus of 7.")
    how_to = gettext_lazy("Tap one of the answers.")
    taught_at = "scoring#tied-clubs"
    emblem = "7C KC"
    slips = (TIED_LEADER,)

    clubs: Counts
    #: Whether the clubs are laid out to be counted.
    as_cards: bool = False

    @classmethod
    def propose(cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules) -> Self:
        if difficulty is Difficulty.EASY:
            first = rng.randint(2, len(CLUBS) - 2)
            return cls((first, len(CLUBS) - first), rules=rules)
        fitting = [counts for counts in SPLITS[4] if (counts.count(max(counts)) > 1) == bool(aim)]
        return cls(rng.choice(fitting), difficulty is Difficulty.HARD, rules=rules)

    @classmethod
    def aims(cls, difficulty: Difficulty, rules: Rules) -> list[Slip | None]:
        # With two the leader always wins, so with four a tie is the likelier.
        return [None] if difficulty is Difficulty.EASY else [None, TIED_LEADER, TIED_LEADER]

    def another(self, rng: Random) -> Self:
        """Three play only under home rules, so another three are asked under the same."""
        if len(self.clubs) != 3:
            return super().another(rng)
        others = (replace(self, clubs=counts) for counts in SPLITS[3] if counts != self.clubs)
        return rng.choice([other for other in others if other.gist == self.gist])

    @property
    def gist(self) -> Hashable:
        return self.main_slip

    @property
    def level(self) -> Difficulty:
        return Difficulty.EASY if len(self.clubs) == 2 else Difficulty.MEDIUM

    @property
    def passage(self) -> str:
        return "scoring#clubs" if len(self.clubs) == 2 else self.taught_at

    def flaw(self) -> str | None:
        is_whole = sum(self.clubs) == len(CLUBS) and min(self.clubs) >= 0
        return None if is_whole and 2 <= len(self.clubs) <= 4 else "2 to 4 sides share 13 clubs"

    def exposes(self) -> set[Slip]:
        return {TIED_LEADER} if self.clubs.count(max(self.clubs)) > 1 else set()

    def prompt(self) -> str:
        return say(_("The round is over. Who gets the 7 points for clubs?"))

    def hints(self) -> tuple[str, str]:
        return (
            _(
                "The bonus is never split. It goes to whoever has the most clubs. If they tie, "
                "it goes to whoever has the fewest."
            ),
            say(_("The highest count is {most}. How many players have it?"), most=max(self.clubs)),
        )

    def outline(self) -> dict[str, object]:
        return {_("Clubs held"): self.clubs}

    def read(self, typed: Typed) -> int:
        return picked_option(typed, range(len(self.clubs) + 1))

    def check(self, answer: int) -> Verdict:
        if answer == self.solution():
            return Verdict(True)
        chose_a_leader = answer < len(self.clubs) and self.clubs[answer] == max(self.clubs)
        return Verdict(False, slips=(TIED_LEADER,) if chose_a_leader else ())

    def solution(self) -> int:
        winner = clubs_winner(self.clubs)
        return len(self.clubs) if winner is None else winner

    def explain(self, answer: int) -> str:
        return why_clubs(self.clubs, [player_name(side) for side in range(len(self.clubs))])

    def facts(self, typed: Typed, shown: int | None, given: int | None) -> dict[str, object]:
        # Which clubs each player holds does not matter, but should not change on a reload.
        suit = shuffled(Random(str(self.clubs)), CLUBS)
        ends = accumulate(self.clubs)
        return {"held": [suit[end - n : end] for n, end in zip(self.clubs, ends, strict=True)]}
