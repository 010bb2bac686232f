"""The first hand as its writer gave it: a deck and steps, played through as they are read."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.rules.cards import Cards, parse_in_order
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import MOVES_IN_A_ROUND, ONLINE, Rules
from game.rules.view import View
from tutorial.lessons.fields import LessonError
from tutorial.lessons.prose import inline

FILE = Path(__file__).parent / "content" / "first_hand.toml"


@dataclass(frozen=True)
class Step:
    """One screen. It asks for a move, or allows some free ones, or else is only read."""

    teaches: str
    #: The turn at which it is first shown.
    turn: int
    #: Markdown, by language.
    texts: dict[str, str]
    play: Move | None
    reply: Move | None
    mark: Cards
    picks_for_you: bool = False
    free_moves: int = 0
    #: A switch, and the texts for rules that set it otherwise than the basic rules do.
    instead: dict[str, str] = field(default_factory=dict)

    def text(self, rules: Rules) -> SafeString:
        switch = self.instead.get("switch")
        differs = switch and getattr(rules, switch) != getattr(ONLINE, switch)
        return inline((self.instead if differs else self.texts)[get_language()])

    @property
    def moves(self) -> int:
        """How many the learner makes."""
        return 1 if self.play else self.free_moves

    @property
    def turns(self) -> range:
        return range(self.turn, self.turn + self.moves * ONLINE.players)


@dataclass(frozen=True)
class Script:
    dealt: Round
    steps: tuple[Step, ...]

    def steps_for(self, view: View) -> list[Step]:
        """Those to read, then the one that takes the move."""
        turn = view.board.turn
        steps = [each for each in self.steps if turn in (each.turn, *each.turns)]
        if steps[-1].play and view != self._view_at(turn, view.board.rules):
            # The script was rewritten after this round began, so the round goes on freely.
            return [next(each for each in self.steps if each.free_moves)]
        return steps

    def dealt_under(self, rules: Rules) -> Round:
        return Round.deal(self.dealt.deck, rules)

    def _view_at(self, turn: int, rules: Rules) -> View:
        asked = [move for each in self.steps for move in (each.play, each.reply) if move]
        return self.dealt_under(rules).play_all(asked[:turn]).view(0)


@cache
def script() -> Script:
    return read_script(FILE.read_text(encoding="utf-8"))


def read_script(text: str) -> Script:
    written = tomllib.loads(text)
    hands = (deal[whose] for deal in written["deals"] for whose in ("yours", "theirs"))
    state = dealt = Round.deal(parse_in_order(" ".join([written["table"], *hands])))
    steps, turn = [], 0
    for number, fields in enumerate(written["step"], 1):
        try:
            step = _step(fields, turn)
            state = _after(step, state)
        except KeyError as missing:
            raise LessonError(f"{FILE.name}, step {number}: {missing} is missing") from missing
        except (TypeError, ValueError) as error:
            raise LessonError(f"{FILE.name}, step {number}: {error}") from error
        steps.append(step)
        turn = step.turns.stop
    if turn != MOVES_IN_A_ROUND or steps[-1].moves or not steps[-2].free_moves:
        raise LessonError(f"{FILE.name}: cover all 24 moves, ending with free ones and the count")
    return Script(dealt, tuple(steps))


def _step(fields: dict[str, Any], turn: int) -> Step:
    texts = {language: fields.pop(language) for language, _name in settings.LANGUAGES}
    for text in texts.values():
        inline(text)
    play = Move.parse(fields.pop("play")) if "play" in fields else None
    reply = Move.parse(fields.pop("reply")) if play else None
    mark = Cards.parse(fields.pop("mark", ""))
    return Step(fields.pop("teaches"), turn, texts, play, reply, mark, **fields)


def _after(step: Step, state: Round) -> Round:
    if step.play is None or step.reply is None:
        return state
    if state.board.turn != step.turn:
        raise LessonError("no move can be asked for after free ones")
    return state.play_all([step.play, step.reply])
