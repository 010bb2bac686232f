from dataclasses import dataclass
from functools import cached_property, reduce
from random import Random
from typing import Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.bots import solver
from game.bots.reasons import why_good
from game.bots.sight import unseen_cards
from game.language.coaching import idea, lead
from game.language.moves import name_move, narrate, why_refused
from game.language.sentences import lines, paragraph, say
from game.rules.board import Board, View
from game.rules.cards import CLUBS, Cards
from game.rules.moves import Move, legal_moves, refusal
from game.rules.ruleset import Rules
from game.rules.scoring import card_points
from tutorial.exercises.endgames import endgame, margins
from tutorial.exercises.kind import TACTICS, Difficulty, Kind
from tutorial.exercises.task import (
    Counts,
    Draft,
    Row,
    Slip,
    Typed,
    Unreadable,
    Verdict,
    picked_card,
    picked_cards,
)

Line = tuple[Move, ...]
PLAYED = "played "


@dataclass(frozen=True)
class BestMove(Kind[Line]):
    """An answer is both players' moves, to the end or to the learner's first that is not best."""

    slug = "best-move"
    order = TACTICS + 20
    title = gettext_lazy("The last deal")
    summary = gettext_lazy("Every card is known. Play it out against the best defence.")
    taught_at = "the-last-deal#plan"
    emblem = "JC AD TS"
    slips = ()

    opening: Row
    moves: Line
    hand: Row
    scores_before: Counts = (0, 0)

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
        view = endgame(rng, cards_left=difficulty + 1)
        return cls.at(view) if view else None

    @cached_property
    def start(self) -> View:
        board = Board.start(self.opening, self.rules, self.scores_before)
        for move in self.moves:
            board = board.play(move)
        return View.of_mover(board, Cards.of(self.hand))

    def flaw(self) -> str | None:
        return None if solver.is_solvable(self.start) else "it is not a two-player last deal"

    def exposes(self) -> set[Slip]:
        return set()

    def prompt(self) -> str:
        return say(_("Play out the last deal for the best final margin."))

    def hints(self) -> tuple[str, str]:
        return (
            _("For each card, ask what they do next, and who will make the last capture."),
            idea(why_good(self.start, self.solution()[0])[0]),
        )

    def read(self, typed: Typed) -> Line:
        line = self._played(typed)
        view = self._after(line)
        tapped = [each for each in typed if not each.startswith(PLAYED)]
        own = [each for each in tapped if each in map(str, view.hand)]
        taken = picked_cards([each for each in tapped if each not in own], view.board.table)
        move = Move(picked_card(own, view.hand), taken)
        if not taken and len(options := legal_moves([move.card], view.board.table)) == 1:
            move = options[0]
        if reason := refusal(move, view.board.table):
            raise Unreadable(why_refused(reason, move))
        if not _is_best(view, move):
            return (*line, move)
        rest = solver.best_line(view, move)
        line += (move, *rest[:1])
        if len(rest) < 2 or len(self._after(line).legal_moves()) == len(view.hand) - 1 == 1:
            return (*line, *rest[1:])
        raise Draft([f"{PLAYED}{each}" for each in line])

    def check(self, answer: Line) -> Verdict:
        if (slip_at := self._first_slip(answer)) is None:
            return Verdict(True)
        view, move = self._after(answer[:slip_at]), answer[slip_at]
        sentence = _("After {move}, with best play you finish {lead}:")
        refuted = say(sentence, move=name_move(move), lead=lead(margins(view)[move]))
        told = self._told(view, [move, *solver.best_line(view, move)])
        return Verdict(False, paragraph(refuted, lines(told[1:])))

    def solution(self) -> Line:
        outcomes = margins(self.start)
        best = max(outcomes, key=outcomes.__getitem__)
        return (best, *solver.best_line(self.start, best))

    def explain(self, answer: Line) -> str:
        best = lead(max(margins(self.start).values()))
        ending = say(_("With best play you finish {lead}."), lead=best)
        return paragraph(lines(self._told(self.start, list(answer))), ending)

    def picture(self, typed: Typed, shown: Line | None, given: Line | None) -> dict[str, object]:
        try:
            line = self._played(typed) if shown is None else ()
        except Unreadable:
            line = ()
        view = self._after(line)
        board = view.board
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
            "view": view,
            "other_hand": unseen_cards(view),
            "sides": sides,
            "played": [f"{PLAYED}{move}" for move in line],
            "told": self._told(self.start, list(line)),
            "best": shown[0].cards if shown else None,
            "wrong": given[0].cards - shown[0].cards
            if shown and given and len(given) == 1
            else None,
        }

    def _played(self, typed: Typed) -> Line:
        """The moves so far. They come back from the page, so both sides' are checked again."""
        try:
            line = tuple(Move.parse(t.removeprefix(PLAYED)) for t in typed if t.startswith(PLAYED))
            is_sound = len(line) % 2 == 0 and all(
                _is_best(self._after(line[:count]), move) for count, move in enumerate(line)
            )
        except ValueError:
            is_sound = False
        if not is_sound or self._after(line).board.is_over:
            raise Unreadable(_("Those moves do not belong to this puzzle. Start it again."))
        return line

    def _after(self, line: Line) -> View:
        """The view of whoever is to move after `line`."""
        return reduce(solver.view_after, line, self.start)

    def _first_slip(self, line: Line) -> int | None:
        own_turns = range(0, len(line), 2)
        return next(
            (at for at in own_turns if not _is_best(self._after(line[:at]), line[at])), None
        )

    def _told(self, view: View, line: list[Move]) -> list[str]:
        board, told = view.board, []
        for move in line:
            told.append(narrate(board, move, None if board.mover == view.seat else _("Opponent")))
            board = board.play(move)
        if board.swept:
            name = _("You") if board.last_capturer == view.seat else _("Opponent")
            told.append(
                say(_("The sweep, {cards}, goes to: {name}."), cards=board.swept, name=name)
            )
        return list(told)


def _is_best(view: View, move: Move) -> bool:
    outcomes = margins(view)
    return outcomes.get(move) == max(outcomes.values())
