"""The end of a round, laid out for its page."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from game.rules.cards import CLUBS, Cards
from game.rules.ruleset import MOVES_IN_A_ROUND
from game.rules.scoring import Item, Result, ScoreLine
from game.table.point_of_view import PointOfView
from game.wording.results import why_ahead, why_clubs
from game.wording.sentences import say


@dataclass(frozen=True)
class CountedPile:
    name: str
    faces: list[str]
    #: Only those that score.
    lines: list[ScoreLine]
    total: int
    cards: int


@dataclass(frozen=True)
class RoundEnding:
    """A finished round, its sides in order of rank."""

    result: Result
    names: list[str]
    faces: list[list[str]]
    own_side: int
    swept: Cards

    @property
    def own_place(self) -> int:
        return self.result.ranking.index(self.own_side)

    @property
    def winner(self) -> str:
        return self.names[self.result.ranking[0]]

    @cached_property
    def ranked(self) -> list[CountedPile]:
        return [self._counted(side) for side in self.result.ranking]

    @property
    def lines(self) -> list[tuple[Item, tuple[ScoreLine, ...]]]:
        by_side = [self.result.scores[side].lines for side in self.result.ranking]
        return [(lines[0].item, lines) for lines in zip(*by_side, strict=True)]

    @property
    def sweep(self) -> str:
        if not self.swept or self.result.last_capturer is None:
            return _("Nothing was left on the table at the end.")
        sentence = _("{name} captured last, and got the cards left on the table.")
        return say(sentence, name=self.names[self.result.last_capturer])

    @property
    def clubs_note(self) -> str:
        return why_clubs([len(score.pile & CLUBS) for score in self.result.scores], self.names)

    @property
    def tie_notes(self) -> list[str]:
        return [why_ahead(tie, self.names) for tie in self.result.ties]

    def _counted(self, side: int) -> CountedPile:
        score = self.result.scores[side]
        lines = [line for line in score.lines if line.points]
        return CountedPile(self.names[side], self.faces[side], lines, score.total, len(score.pile))


def stand_in_notes(seat: PointOfView) -> list[str]:
    history, moves = seat.state.board.history, MOVES_IN_A_ROUND // seat.match.rules.players
    counts = Counter(history[turn].seat for turn in seat.every_stand_in_turn)
    notes: list[str] = []
    for number, count in sorted(counts.items()):
        if number == seat.number:
            sentence = _("A bot played {count} of your {moves} moves in this round.")
        else:
            sentence = _("A bot played {count} of the {moves} moves for {name} in this round.")
        notes.append(say(sentence, count=count, moves=moves, name=seat.players[number].shown_name))
    return notes


def why_cut_short(seat: PointOfView) -> str | None:
    if not seat.match.is_cut_short:
        return None
    loser = next((player for player in seat.players if player.has_resigned), None)
    if loser is None:
        return _("The match was ended with no winner.")
    if loser == seat.player and not seat.mode.is_impersonal:
        return _("You resigned the match")
    return say(_("{name} resigned the match"), name=loser.shown_name)
