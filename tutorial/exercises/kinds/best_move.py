from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.bots import solver
from game.bots.sight import unseen_cards
from game.drawing.pictures import Picture
from game.rules.board import Board
from game.rules.cards import CLUBS, NO_CARDS, Cards
from game.rules.ruleset import Rules
from game.rules.scoring import card_points
from game.rules.view import View
from game.serving.searching import analysis_of, search
from game.wording.coaching import lead
from game.wording.moves import foretell, name_move, narrate
from game.wording.reading.picked_moves import RefusedPick, read_taps
from game.wording.sentences import lines, paragraph, say
from tutorial.exercises.endgames import endgame_and_chance
from tutorial.exercises.kinds.generators.tables import by_rank
from tutorial.exercises.kinds.kind import Difficulty, Kind
from tutorial.exercises.kinds.last_deals import best_moves, clue, margins
from tutorial.questions.playing_out import Line, advance, best_line, view_after
from tutorial.questions.task import (
    Counts,
    Row,
    Slip,
    Typed,
    Unfinished,
    Unreadable,
    Verdict,
    picking_a_move,
)

PLAYED = "played "


@dataclass(frozen=True)
class BestMove(Kind[Line]):
    """A best move and its reply lead to a smaller puzzle, until no choice is left.

    An answer is the move chosen last, followed by the rest of the round if it was a best one.
    """

    slug = "best-move"
    shows_a_sum = True
    title = gettext_lazy("The last deal")
    summary = gettext_lazy("Every card is known, and they make no mistakes. Play to the end.")
    how_to = gettext_lazy("Tap a card in your hand, then any cards that it takes, and confirm.")
    taught_at = "the-last-deal#plan"
    emblem = "JC AD TS"
    slips = ()
    step_prefix = PLAYED

    opening: Row
    moves: Line
    hand: Row
    scores_before: Counts = (0, 0)
    #: Whether the other hand is left to be worked out from the cards that have been seen.
    hidden_hand: bool = False

    @classmethod
    def at(cls, view: View) -> Self:
        board = view.board
        moves = tuple(turn.move for turn in board.history)
        return cls(board.opening, moves, tuple(view.hand), board.scores_before, rules=board.rules)

    @classmethod
    def propose(
        cls, rng: Random, difficulty: Difficulty, aim: Slip | None, rules: Rules
    ) -> Self | None:
        # Easy, medium and hard leave the learner two, three and four cards.
        view, drawn_from = search(partial(endgame_and_chance, rng, cards_left=difficulty + 1))
        rng.setstate(drawn_from.getstate())
        return cls.at(view) if view else None

    @cached_property
    def start(self) -> View:
        return View.of_mover(self._board_after(self.moves), Cards.of(self.hand))

    def another(self, rng: Random) -> Self:
        return replace(super().another(rng), hidden_hand=self.hidden_hand)

    @property
    def level(self) -> Difficulty:
        return Difficulty(max(len(self.hand) - 1, Difficulty.EASY))

    def flaw(self) -> str | None:
        if not solver.sees_every_card(self.start):
            return "it is not a two-player last deal"
        return None if analysis_of(self.start).is_exact else "it is too crowded to solve"

    def exposes(self) -> set[Slip]:
        return set()

    def prompt(self) -> str:
        return say(_("Play the last deal so that you finish as well as you can."))

    def hints(self) -> tuple[str, str]:
        plan = _("For each card, ask what they do next, and who will make the last capture.")
        missing = _("Every rank has four cards. Any that you cannot see is in the other hand.")
        return missing if self.hidden_hand else plan, clue(self.start)

    def outline(self) -> dict[str, object]:
        return {_("Table"): self.start.board.table, _("Your hand"): self.hand}

    def after(self, typed: Typed) -> Self:
        """The moves so far come back from the page, so both sides' are checked again."""
        foreign = Unreadable(_("Those moves do not belong to this puzzle. Start it again."))
        view = self.start
        for step in self.steps_in(typed):
            best = {f"{PLAYED}{move}": move for move in best_moves(view)}
            if step not in best:
                raise foreign
            view = solver.view_after(view, best[step])
        if view.seat != self.start.seat or view.board.is_over:
            raise foreign
        return self if view is self.start else replace(self.at(view), hidden_hand=self.hidden_hand)

    def read(self, typed: Typed) -> Line | Unfinished:
        view, steps = self.start, self.steps_in(typed)
        tapped = [each for each in typed if each not in steps]
        move = read_taps(tapped, view.hand, view.board.table, complete=True)
        if isinstance(move, RefusedPick):
            raise Unreadable(move.message)
        moves, is_right = advance(view, move, best_moves(view))
        if is_right is None and len(view_after(view, moves).legal_moves()) > 1:
            return Unfinished([*steps, *(f"{PLAYED}{each}" for each in moves)])
        return moves if is_right is False else best_line(view, move)

    def check(self, answer: Line) -> Verdict:
        view, move = self.start, answer[0]
        if move in best_moves(view):
            return Verdict(True)
        sentence = _("After {move}, if nobody slips, you finish {lead}:")
        refuted = say(sentence, move=name_move(move), lead=lead(margins(view)[move]))
        told = self._foreseen(best_line(view, move))
        return Verdict(False, paragraph(refuted, lines(told[1:])))

    def solution(self) -> Line:
        best = best_moves(self.start)[0]
        return best_line(self.start, best)

    def explain(self, answer: Line) -> str:
        best = lead(max(margins(self.start).values()))
        ending = say(_("If nobody slips, you finish {lead}."), lead=best)
        return paragraph(lines(self._foreseen(answer)), ending)

    def picture(self, typed: Typed, shown: Line | None, given: Line | None) -> Picture:
        view, other_hand = self.start, unseen_cards(self.start)
        picture = Picture(table=view.board.table, hand=view.hand, other_hand=other_hand)
        if shown:
            best = shown[0].cards
            return replace(picture, taken=best, wrong=given[0].cards - best if given else NO_CARDS)
        picture = replace(picture, picking=picking_a_move(typed))
        return replace(picture, other_hand=len(other_hand)) if self.hidden_hand else picture

    def facts(self, typed: Typed, shown: Line | None, given: Line | None) -> dict[str, object]:
        view, board, played = self.start, self.start.board, self.steps_in(typed)
        sides = [
            (
                name,
                card_points(pile) + board.sur_points[side],
                len(pile & CLUBS),
                side == board.last_capturer,
            )
            for name, side in ((_("You"), view.seat), (_("Opponent"), 1 - view.seat))
            for pile in [board.piles[side]]
        ]
        return {
            "gone": by_rank(board.piles[0] | board.piles[1]),
            "sides": sides,
            "played": played,
            "told": self._last_exchange() if played and not shown else [],
        }

    def _board_after(self, moves: Line) -> Board:
        return reduce(Board.play, moves, Board.start(self.opening, self.rules, self.scores_before))

    def _last_exchange(self) -> list[str]:
        board, (own, reply) = self._board_after(self.moves[:-2]), self.moves[-2:]
        return [narrate(board, own, None), narrate(board.play(own), reply, _("Opponent"))]

    def _foreseen(self, line: Line) -> list[str]:
        """In the present tense, since the learner has not made these moves."""
        board, seat, told = self.start.board, self.start.seat, []
        for move in line:
            told.append(foretell(board, move, None if board.mover == seat else _("Your opponent")))
            board = board.play(move)
        if board.swept:
            yours = _("You capture last, so you also get {cards}.")
            theirs = _("Your opponent captures last, and so also gets {cards}.")
            told.append(say(yours if board.last_capturer == seat else theirs, cards=board.swept))
        return list(told)
