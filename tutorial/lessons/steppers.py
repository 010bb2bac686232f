"""Blocks that the reader steps through, forward and back."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from game.rules.cards import CLUBS, DECK, Card, parse_in_order
from game.rules.moves import Move
from game.rules.round import Round
from game.table.picking import Pick, read_pick
from game.table.pictures import TablePicture
from game.table.scene import Scene
from game.wording.moves import sur_news
from game.wording.numbers import card_count
from game.wording.reading.text import read_number
from game.wording.sentences import paragraph, say
from tutorial.lessons.blocks import Block, rules_of
from tutorial.lessons.fields import LessonError, confirm, take
from tutorial.lessons.other_moves import steer
from tutorial.lessons.prose import inline

READER = 0


def _first_deal(fields: dict[str, str]) -> Round:
    """A deck may stop short; the cards that it leaves out follow in order."""
    named = parse_in_order(take(fields, "deck"))
    return Round.deal([*named, *(card for card in DECK if card not in named)], rules_of(fields))


def _step_in(query: QueryDict | None, last: int) -> int:
    return min(read_number(query.get("step", "")) or 0, last) if query else 0


def _steps(query: QueryDict | None, step: int, last: int) -> dict[str, Any]:
    went_back = bool(query and "back" in query)
    return {
        "step": step,
        "last_step": last,
        "focus_back": step == last or (went_back and step > 0),
    }


class DealSteps(Block):
    template = "lessons/blocks/deal.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        state = _first_deal(fields)
        rules, opening = state.board.rules, state.board.opening
        dealt = [state]
        while not state.board.is_last_deal:
            for _move in range(rules.moves_in_a_deal):
                state = state.play(state.legal_moves()[0])
            dealt.append(state)
        first, second, last = dealt[0], dealt[1], dealt[-1]
        self.frames = [
            _frame(_("The dealer shuffles the deck."), (), (), len(DECK)),
            _frame(_("Four cards go face up on the table."), opening, (), len(DECK) - len(opening)),
            _seen(_("Each player gets four cards, and sees only their own."), first),
            _frame(
                _("They take turns, a card at a time, until their hands are empty."),
                second.board.table,
                (),
                first.board.stock_size,
            ),
            _seen(_("Each gets four new cards. The table gets none."), second),
            _seen(
                say(
                    _("This goes on until the cards run out. Deal {deals} is the last deal."),
                    deals=rules.deals,
                ),
                last,
            ),
        ]

    def context(self, query: QueryDict | None) -> dict[str, Any]:
        last = len(self.frames) - 1
        step = _step_in(query, last)
        return _steps(query, step, last) | self.frames[step]


def _seen(caption: str, state: Round) -> dict[str, Any]:
    return _frame(caption, state.board.table, state.view(READER).hand, state.board.stock_size)


def _frame(caption: str, table: Iterable[Card], hand: Iterable[Card], stock: int) -> dict[str, Any]:
    return {"caption": caption, "table": table, "hand": hand, "stock": card_count(stock)}


class RoundSteps(Block):
    """A recorded round, or its start. At a stop the reader makes the recorded move."""

    template = "lessons/blocks/round.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        start = _first_deal(fields)
        self.moves = [Move.parse(move) for move in take(fields, "moves").split()]
        self.states = list(accumulate(self.moves, Round.play, initial=start))
        self.stops = [int(step) for step in fields.pop("stops", "").split()]
        self.tries = len(self.stops)
        for step in self.stops:
            if not 0 <= step < len(self.moves) or self.states[step].board.mover != READER:
                raise LessonError(f"stop {step} is not one of the reader's turns")
        self.notes = {
            step: inline(fields.pop(f"note {step}"))
            for step in range(len(self.states))
            if f"note {step}" in fields
        }
        end = self.states[-1].board
        confirm(fields, "surs", _spaced(end.sur_points))
        confirm(fields, "cards", _spaced(map(len, end.piles)))
        confirm(fields, "clubs", _spaced(len(pile & CLUBS) for pile in end.piles))
        if end.is_over:
            confirm(fields, "totals", _spaced(end.result().totals))

    def context(self, query: QueryDict | None) -> dict[str, Any]:
        last = len(self.moves)
        step, pick, made = _step_in(query, last), Pick(), None
        arrived = range(step, step + 1)
        if query and "chose" in query and step in self.stops:
            pick = read_pick(query, self.states[step].view(READER))
        if pick.move and pick.move != self.moves[step]:
            pick = steer(self.states[step].view(READER), pick.move, self.moves[step])
        if pick.move:
            made, pick = step, Pick()
            arrived = range(step + 1, min(step + self.states[step].board.rules.players, last) + 1)
            step = arrived[-1]
        scene = Scene(self.states[step].view(READER))
        lines = [self._told(scene, each - 1, made) for each in arrived if each]
        return _steps(query, step, last) | {
            "scene": scene,
            "lines": lines,
            "pick": pick,
            "picture": TablePicture.of(scene, pick, is_picking=step in self.stops, lines=lines),
            "notes": [self.notes[each] for each in arrived if each in self.notes],
            "next_stop": next((stop for stop in self.stops if stop > step), last),
        }

    def _told(self, scene: Scene, turn: int, made: int | None) -> str:
        """Only a move that the reader has just `made` is told as their doing."""
        board, move = self.states[turn].board, self.moves[turn]
        if turn == made or board.mover != READER:
            return scene.told(turn)
        sentence = (
            _("On your turn, {card} took {taken}.")
            if move.taken
            else _("On your turn, {card} was laid down.")
        )
        return paragraph(say(sentence, card=move.card, taken=move.taken), sur_news(board, move))


def _spaced(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))
