"""The fenced blocks of a lesson that the rules draw, work out or check."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, ClassVar, NamedTuple

from django.http import QueryDict

from game.drawing.pictures import Picture
from game.rules.cards import Card, Cards, parse_in_order
from game.rules.codes import from_code, has_partners
from game.rules.moves import Move, legal_moves, refusal
from game.rules.ruleset import HOME, ONLINE, Rules
from game.rules.scoring import BASE_POINTS, MOST_CLUBS, PRIZES
from game.rules.surs import JACK_SUR, SUR, denial, sur_earned
from game.wording.moves import explain, why_refused, why_sur
from game.wording.reading.text import read_number
from game.wording.rulesets import differences, switch_sentences, whose_rule_for_tied_clubs
from game.wording.sentences import paragraph
from tutorial.exercises.kinds.kind import Kind
from tutorial.lessons.fields import LessonError, confirm, take
from tutorial.lessons.prose import inline
from tutorial.lessons.quizzes.written import written_on
from tutorial.lessons.tasks import TASKS
from tutorial.questions.position import position_of, task_from
from tutorial.questions.sheet import Sheet, typed_answer
from tutorial.questions.task import Task, table_flaw


class Block(ABC):
    """A block takes the fields that it knows out of `fields`; any left over are a mistake."""

    template: ClassVar[str]
    #: How many things the block gives the reader to try.
    tries = 0
    #: The "lesson#anchor" of each passage above it, the nearest first.
    follows: tuple[str, ...] = ()

    @abstractmethod
    def __init__(self, variant: str, fields: dict[str, str]) -> None: ...

    def context(self, query: QueryDict | None) -> dict[str, Any]:
        """`query` is what the block's own form sent, or None when the page is first read."""
        return {}

    def for_reader(self, rules: Rules) -> dict[str, Any]:
        """What it shows of the reader's own rules."""
        return {}


def rules_of(fields: dict[str, str]) -> Rules:
    return from_code(fields.pop("rules", "online"))


class CardRow(Block):
    template = "lessons/blocks/cards.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        self.cards = parse_in_order(take(fields, "show"))
        self.is_named = variant == "named"


class PointsTable(Block):
    template = "lessons/blocks/points.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        self.prizes = [
            (item, prize, len(prize.cards) * prize.each) for item, prize in PRIZES.items()
        ]
        self.clubs, self.base, self.sur, self.jack_sur = MOST_CLUBS, BASE_POINTS, SUR, JACK_SUR


class Outcome(NamedTuple):
    picture: Picture
    caption: str
    #: What the move adds to the player's pile.
    pile: tuple[Card, ...] = ()


class Example(Block):
    """A card played on a table, with every move that it has, or a pick that is refused."""

    template = "lessons/blocks/example.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        self.table = parse_in_order(take(fields, "table"))
        self.card = Card.parse(take(fields, "play"))
        if flaw := table_flaw(self.table, self.card):
            raise LessonError(flaw)
        lying = Cards.of(self.table)
        self.is_refused = "refuse" in fields
        if self.is_refused:
            move = Move(self.card, Cards.parse(fields.pop("refuse")))
            if (reason := refusal(move, lying)) is None:
                raise LessonError(f"{move} is legal, so it is not refused")
            picture = Picture(table=self.table, played=self.card, wrong=move.taken)
            self.outcomes = [Outcome(picture, why_refused(reason, move))]
            return

        is_named = "rules" in fields
        self.rules = rules = rules_of(fields)
        self.is_last_deal = is_last_deal = fields.pop("last_deal", "no") == "yes"
        moves = sorted(legal_moves([self.card], lying), key=lambda move: len(move.taken))
        surs = [sur_earned(move, lying, rules, last_deal=is_last_deal) for move in moves]
        self.names_rules = is_named or any(
            denial(move, lying, HOME, last_deal=is_last_deal) for move in moves
        )
        self.outcomes = []
        for move, sur in zip(moves, surs, strict=True):
            spoilt = why_sur(move, lying, sur) if "sur" in fields and move.taken != lying else None
            told = explain(move, lying, sur, denial(move, lying, rules, last_deal=is_last_deal))
            pile = (self.card, *move.taken) if move.taken else ()
            picture = Picture(table=self.table, played=self.card, taken=move.taken)
            self.outcomes.append(Outcome(picture, paragraph(told, spoilt), pile))
        confirm(fields, "takes", " or ".join(str(move.taken) or "nothing" for move in moves))
        confirm(fields, "sur", max(surs))


class Rule(Example):
    """A rule in the writer's own words, beside a small picture of it."""

    template = "lessons/blocks/rule.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        self.says = inline(take(fields, "says"))
        super().__init__(variant, fields)


class Differs(Block):
    """What the reader's own rules say of some switches, where the basic rules say otherwise."""

    template = "lessons/blocks/differs.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        self.switches = take(fields, "switches").split()
        if unknown := set(self.switches) - switch_sentences(ONLINE).keys():
            raise LessonError(f"unknown switch {min(unknown)!r}")

    def for_reader(self, rules: Rules) -> dict[str, Any]:
        return {"differences": differences(rules, ONLINE, self.switches)}


class AskTheHost(Block):
    """Each point on which tables differ, with the answer of the reader's own rules."""

    template = "lessons/blocks/host.html"

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        pass

    def for_reader(self, rules: Rules) -> dict[str, Any]:
        return {
            "rules": rules,
            "answers": switch_sentences(rules),
            "has_partners": rules.partners if rules.players == 4 else has_partners(rules, 4),
            "whose_rule": whose_rule_for_tied_clubs(),
        }


class Try(Block):
    """A question answered in place, and never scored."""

    template = "lessons/blocks/try.html"
    tries = 1

    def __init__(self, variant: str, fields: dict[str, str]) -> None:
        if variant not in TASKS:
            raise LessonError(f"unknown task {variant!r}; use {', '.join(TASKS)}")
        self.ask, self.note = (inline(fields.pop(name, "")) for name in ("ask", "note"))
        expected, rules = fields.pop("expect", None), rules_of(fields)
        self.task = task_from(TASKS[variant], fields, rules)
        fields.clear()
        if flaw := self.task.flaw():
            raise LessonError(flaw)
        if expected is not None and not self._is_right(expected.split()):
            raise LessonError(f"expect says {expected!r}, but the rules do not accept that")
        self.task.explain(self.task.solution())

    def context(self, query: QueryDict | None) -> dict[str, Any]:
        if query is None:
            return {"sheet": Sheet(self.task), "ask": self.ask}
        variant = read_number(query.get("afresh") or query.get("variant", "")) or 0
        task = self.variant(variant) or self.task
        if "afresh" in query:
            return {"sheet": Sheet(task), "variant": variant}
        sheet = Sheet.filled_in(task, typed_answer(query))
        if "missed" not in query:
            sheet = sheet.with_second_try()
        wording = {"ask": self.ask, "note": self.note} if task is self.task else {}
        return wording | {
            "sheet": sheet,
            "variant": variant,
            "missed": "missed" in query or sheet.second_try,
            "has_another": isinstance(task, Kind) or self.variant(variant + 1),
        }

    def variant(self, number: int) -> Task[Any] | None:
        """What "Once more" asks at its `number`th press: another question on the same point."""
        if not number:
            return self.task
        rng = Random(f"{position_of(self.task)} {number}")
        if other := self.task.another(rng):
            return other
        written = next(filter(None, map(written_on, self.follows)), [])
        return written[number - 1].shuffled(rng) if number <= len(written) else None

    def _is_right(self, typed: list[str]) -> bool:
        sheet = Sheet.filled_in(self.task, typed)
        # A puzzle goes on, with no verdict, only after a right move.
        return sheet.verdict.right if sheet.verdict else not sheet.error


class Worked(Try):
    """A question shown with its answer."""

    template = "lessons/blocks/worked.html"
    tries = 0

    def context(self, query: QueryDict | None) -> dict[str, Any]:
        return {"sheet": Sheet(self.task).revealed()}
