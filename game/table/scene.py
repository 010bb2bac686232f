"""A seat's view, arranged and worded for the table's templates."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.bots.sight import unseen_cards
from game.rules.board import Board
from game.rules.cards import ACE, JACK, OF_RANK, RANK_LETTERS, Card, Cards
from game.rules.moves import Move
from game.rules.scoring import TEN_OF_DIAMONDS, TWO_OF_CLUBS
from game.rules.surs import JACK_SUR
from game.rules.view import View
from game.table.ending import RoundEnding
from game.table.layout import ROOMY, has_spare_row, next_place, table_places
from game.table.point_of_view import PointOfView
from game.table.sitters import Nameplate, PileCount, Sitter, usual_sitter
from game.wording.caching import cached_by_language
from game.wording.moves import narrate, tell_move
from game.wording.names import card_name
from game.wording.numbers import digits
from game.wording.sentences import all_of, say


@dataclass(frozen=True)
class Motion:
    turn: int
    #: The mover's seat, and the seat that keeps their pile, counted on from the reader's.
    steps_away: int
    pile: int
    move: Move
    #: The cell in which a card laid down comes to lie.
    place: int | None
    told: str
    call: str
    cheer: str


@dataclass(frozen=True)
class Scene:
    view: View
    #: By seat, where it is not the usual one.
    sitters: Mapping[int, Sitter] = field(default_factory=dict)
    #: As with real cards: the page neither offers moves nor counts anything.
    unaided: bool = False
    #: The turns that a bot played for someone who was away.
    stand_in_turns: frozenset[int] = frozenset()

    @staticmethod
    def at(seat: PointOfView) -> "Scene":
        """With the people and bots of the seat's match."""
        return Scene(seat.view(), seat.mode.sitters(seat), stand_in_turns=seat.every_stand_in_turn)

    @property
    def is_impersonal(self) -> bool:
        """Whether the reader goes by a name too."""
        return not self.sitter(self.view.seat).is_you

    @property
    def had_stand_in(self) -> bool:
        """Whether a bot played any of the reader's moves."""
        return any(self.board.history[turn].seat == self.view.seat for turn in self.stand_in_turns)

    @property
    def board(self) -> Board:
        return self.view.board

    @cached_property
    def places(self) -> list[Card | None]:
        return table_places(self.board.opening, self.board.history)

    @property
    def next_place(self) -> int | None:
        return next_place(self.places)

    @property
    def is_crowded(self) -> bool:
        return len(self.places) > sum(ROOMY)

    @property
    def has_spare_row(self) -> bool:
        return has_spare_row(self.places)

    @property
    def hand(self) -> list[Card | None]:
        """As dealt, with a gap for each card played, so that none slides under a finger."""
        board, view = self.board, self.view
        this_deal = board.history[(board.deal - 1) * board.rules.moves_in_a_deal :]
        dealt = view.hand | Cards.of(turn.move.card for turn in this_deal if turn.seat == view.seat)
        return [card if card in view.hand else None for card in dealt]

    @property
    def is_own_turn(self) -> bool:
        return self.board.mover == self.view.seat

    @property
    def is_fresh(self) -> bool:
        """Whether the reader has yet to play a card in this round."""
        return self.board.turn <= self.view.seat

    @property
    def mover_name(self) -> str:
        return self.name(self.board.mover)

    @property
    def legal_moves(self) -> str:
        return " ".join(map(str, self.view.legal_moves()))

    @property
    def me(self) -> Nameplate:
        return self._nameplate(0)

    @property
    def others(self) -> list[Nameplate]:
        """In order of play, which starts on the reader's right."""
        return [self._nameplate(step) for step in range(1, self.board.rules.players)]

    @cached_property
    def latest(self) -> list[str]:
        return [self.told(number) for number in self._latest_turns]

    @property
    def motions(self) -> list[Motion]:
        """The latest moves, for the page to act out before it shows where they led."""
        return list(map(self._motion, self._latest_turns, self.latest))

    @property
    def sweeping_pile(self) -> int:
        return self._pile_of(self.board.last_capturer or 0)

    @property
    def unseen(self) -> list[SafeString]:
        unseen = unseen_cards(self.view)
        return [_unseen_of(rank, unseen & cards) for rank, cards in OF_RANK.items()]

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
        seat, move, _table, _sur = self.board.history[number]
        name = None if seat == self.view.seat and not self.is_impersonal else self.name(seat)
        if number in self.stand_in_turns:
            sentence = _("The bot in {name}'s seat") if name else _("The bot in your seat")
            name = say(sentence, name=name)
        if self.unaided:
            return tell_move(move, name)
        told, call = narrate(self._boards[number], move, name), self._call(move)
        return format_html('<b class="call">{}</b> {}', call, told) if call else told

    def sitter(self, seat: int) -> Sitter:
        return self.sitters.get(seat) or usual_sitter(self._steps_to(seat))

    def name(self, seat: int) -> str:
        return self.sitter(seat).name_in_a_sentence

    def side_name(self, side: int) -> str:
        rules = self.board.rules
        if not rules.partners:
            return self.name(side)
        if self.is_impersonal:
            return all_of(map(self.name, range(side, rules.players, rules.sides)))
        return _("Your team") if side == rules.side_of(self.view.seat) else _("The other team")

    @property
    def sides_from_own(self) -> list[str]:
        rules = self.board.rules
        return [self.side_name(rules.side_of(self.view.seat + step)) for step in range(rules.sides)]

    @cached_property
    def ending(self) -> RoundEnding:
        rules = self.board.rules
        names = [self.side_name(side) for side in range(rules.sides)]
        faces = [
            [self.sitter(seat).face for seat in range(side, rules.players, rules.sides)]
            for side in range(rules.sides)
        ]
        own_side = rules.side_of(self.view.seat)
        return RoundEnding(self.board.result(), names, faces, own_side, self.board.swept)

    def _steps_to(self, seat: int) -> int:
        return (seat - self.view.seat) % self.board.rules.players

    def _pile_of(self, seat: int) -> int:
        return self.board.rules.side_of(self._steps_to(seat))

    def _call(self, move: Move) -> str:
        return _pet_names(move.cards) if move.taken and not self.unaided else ""

    def _motion(self, number: int, told: str) -> Motion:
        board = self.board
        seat, move, _table, sur = board.history[number]
        place = None
        if not move.taken:
            place = next_place(table_places(board.opening, board.history[:number]))
        steps, pile = self._steps_to(seat), self._pile_of(seat)
        cheered = "" if self.unaided else _cheer(sur)
        return Motion(number, steps, pile, move, place, told, self._call(move), cheered)

    def _nameplate(self, steps: int) -> Nameplate:
        board, rules = self.board, self.board.rules
        seat = (self.view.seat + steps) % rules.players
        is_dealer = seat == rules.players - 1
        plate = Nameplate(self.sitter(seat), board.hand_size(seat), is_dealer, seat == board.mover)
        if (keeper := self._pile_of(seat)) == steps:
            side = rules.side_of(seat)
            count = None if self.unaided else PileCount.of(board, side)
            return replace(plate, pile_size=len(board.piles[side]), count=count)
        if keeper == 0 and not self.is_impersonal:
            return replace(plate, partner_note=_("Your partner"))
        partner = self.name((self.view.seat + keeper) % rules.players)
        return replace(plate, partner_note=say(_("With {name}"), name=partner))


@cached_by_language
def _unseen_of(rank: int, cards: Cards) -> SafeString:
    corner = digits(rank) if ACE < rank < JACK else RANK_LETTERS[rank - 1]
    shown = {"corner": corner, "cards": cards, "names": all_of(map(card_name, cards))}
    return render_to_string("table/_unseen.html#rank", shown)


def _pet_names(won: Cards) -> str:
    names = [_("The pretty ten!")] if TEN_OF_DIAMONDS in won else []
    if TWO_OF_CLUBS in won:
        names.append(_("The pretty two!"))
    return " ".join(names)


def _cheer(sur_points: int) -> str:
    if not sur_points:
        return ""
    return _("Jack sur!") if sur_points == JACK_SUR else _("Sur!")
