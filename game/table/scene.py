"""A seat's view, arranged and worded for the table's templates."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from game.language.moves import narrate
from game.language.results import why_ahead, why_clubs
from game.language.sentences import say
from game.rules.board import Board, View
from game.rules.cards import CLUBS, Card, Cards
from game.rules.scoring import Item, Line, Result
from game.table.layout import table_places


@dataclass(frozen=True)
class Seat:
    name: str
    hand_size: int
    cards: int
    clubs: int
    sur_points: int
    is_dealer: bool


@dataclass(frozen=True)
class Scene:
    view: View

    @property
    def board(self) -> Board:
        return self.view.board

    @property
    def places(self) -> list[Card | None]:
        return table_places(self.board)

    @property
    def me(self) -> Seat:
        return self._seat(self.view.seat)

    @property
    def others(self) -> list[Seat]:
        """In order of play, which starts on the reader's right."""
        players = self.board.rules.players
        return [self._seat((self.view.seat + step) % players) for step in range(1, players)]

    @property
    def latest(self) -> list[str]:
        """The reader's last move and all that followed it."""
        history = self.board.history
        own = [number for number, turn in enumerate(history) if turn.seat == self.view.seat]
        return [self.told(number) for number in range(own[-1] if own else 0, len(history))]

    @property
    def just_laid(self) -> Cards:
        recent = self.board.history[1 - self.board.rules.players :]
        return Cards.of(turn.move.card for turn in recent if turn.seat != self.view.seat)

    @property
    def story(self) -> list[tuple[int, list[str]]]:
        """Every move so far, deal by deal."""
        size = self.board.rules.moves_in_a_deal
        deals = groupby(range(self.board.turn), key=lambda number: number // size + 1)
        return [(deal, [self.told(number) for number in numbers]) for deal, numbers in deals]

    def told(self, number: int) -> str:
        turn = self.board.history[number]
        return narrate(turn, None if turn.seat == self.view.seat else self.name(turn.seat))

    def name(self, seat: int) -> str:
        rules = self.board.rules
        step = (seat - self.view.seat) % rules.players
        if step == 0:
            return _("You")
        if rules.players == 2:
            return _("Opponent")
        if step == 1:
            return _("Right opponent")
        if step == rules.players - 1:
            return _("Left opponent")
        return _("Your partner") if rules.partners else _("Facing opponent")

    def side_name(self, side: int) -> str:
        rules = self.board.rules
        if not rules.partners:
            return self.name(side)
        return _("Your team") if side == rules.side_of(self.view.seat) else _("The other team")

    @cached_property
    def ending(self) -> "Ending":
        rules = self.board.rules
        names = [self.side_name(side) for side in range(rules.sides)]
        return Ending(self.board.result(), names, rules.side_of(self.view.seat), self.board.swept)

    def _seat(self, seat: int) -> Seat:
        board = self.board
        side = board.rules.side_of(seat)
        pile = board.piles[side]
        is_dealer = seat == board.rules.players - 1
        return Seat(
            self.name(seat),
            board.hand_size(seat),
            len(pile),
            len(pile & CLUBS),
            board.sur_points[side],
            is_dealer,
        )


@dataclass(frozen=True)
class Ending:
    """A finished round, its sides in order of rank."""

    result: Result
    names: list[str]
    own_side: int
    swept: Cards

    @property
    def own_place(self) -> int:
        return self.result.ranking.index(self.own_side)

    @property
    def ranked(self) -> list[tuple[str, int, int]]:
        scores = self.result.scores
        return [
            (self.names[side], scores[side].total, len(scores[side].pile))
            for side in self.result.ranking
        ]

    @property
    def lines(self) -> list[tuple[Item, tuple[Line, ...]]]:
        by_side = [self.result.scores[side].lines for side in self.result.ranking]
        return [(lines[0].item, lines) for lines in zip(*by_side, strict=True)]

    @property
    def sweep(self) -> str:
        if not self.swept or self.result.last_capturer is None:
            return _("Nothing was left on the table at the end.")
        sentence = _("The cards left on the table go to whoever captured last: {name}.")
        return say(sentence, name=self.names[self.result.last_capturer])

    @property
    def notes(self) -> list[str]:
        clubs = [len(score.pile & CLUBS) for score in self.result.scores]
        ties = (why_ahead(tie, self.names) for tie in self.result.ties)
        return [why_clubs(clubs, self.names), *ties]
