"""A seat's view, arranged and worded for the table's templates."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.utils.translation import gettext as _

from game.bots.sight import unseen_cards
from game.language.moves import narrate
from game.language.names import rank_name
from game.rules.board import Board, View
from game.rules.cards import CLUBS, OF_RANK, Card, Cards
from game.rules.moves import Move
from game.table.ending import Ending
from game.table.layout import ROOMY, table_places


@dataclass(frozen=True)
class Seat:
    name: str
    hand_size: int
    cards: int
    clubs: int
    sur_points: int
    is_dealer: bool


@dataclass(frozen=True)
class Motion:
    #: The mover's seat, counted on from the reader's.
    steps_away: int
    move: Move
    #: The cell in which a card laid down comes to lie.
    place: int | None
    sur: int
    told: str


@dataclass(frozen=True)
class Scene:
    view: View

    @property
    def board(self) -> Board:
        return self.view.board

    @cached_property
    def places(self) -> list[Card | None]:
        return table_places(self.board.opening, self.board.history)

    @property
    def is_crowded(self) -> bool:
        return len(self.places) > sum(ROOMY)

    @property
    def hand(self) -> list[Card | None]:
        """As dealt, with a gap for each card played, so that none slides under a finger."""
        board, view = self.board, self.view
        this_deal = board.history[(board.deal - 1) * board.rules.moves_in_a_deal :]
        dealt = view.hand | Cards.of(turn.move.card for turn in this_deal if turn.seat == view.seat)
        return [card if card in view.hand else None for card in dealt]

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
        return [self.told(number) for number in self._latest_turns]

    @property
    def motions(self) -> list[Motion]:
        """The latest moves, for the page to act out before it shows where they led."""
        board, motions = self.board, []
        for number in self._latest_turns:
            seat, move, _table, sur = board.history[number]
            places = table_places(board.opening, board.history[: number + 1])
            place = None if move.taken else places.index(move.card)
            steps_away = (seat - self.view.seat) % board.rules.players
            motions.append(Motion(steps_away, move, place, sur, self.told(number)))
        return motions

    @property
    def unseen(self) -> list[tuple[str, Cards]]:
        unseen = unseen_cards(self.view)
        return [(rank_name(rank), unseen & cards) for rank, cards in OF_RANK.items()]

    @property
    def _latest_turns(self) -> range:
        """The reader's last move and all that followed it."""
        history = self.board.history
        own = [number for number, turn in enumerate(history) if turn.seat == self.view.seat]
        return range(own[-1] if own else 0, len(history))

    @cached_property
    def _boards(self) -> list[Board]:
        return self.board.boards_before()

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
        name = None if turn.seat == self.view.seat else self.name(turn.seat)
        return narrate(self._boards[number], turn.move, name)

    def name(self, seat: int) -> str:
        rules = self.board.rules
        step = (seat - self.view.seat) % rules.players
        if step == 0:
            return _("You")
        if rules.players == 2:
            return _("Opponent")
        if step == 1:
            return _("East")
        if step == rules.players - 1:
            return _("West")
        return _("Your partner") if rules.partners else _("North")

    def side_name(self, side: int) -> str:
        rules = self.board.rules
        if not rules.partners:
            return self.name(side)
        return _("Your team") if side == rules.side_of(self.view.seat) else _("The other team")

    @cached_property
    def ending(self) -> Ending:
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
