"""A finished round as text that people copy, paste and save."""

import math
import re
from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import Any, TypeVar

from game.rules import pasted_text
from game.rules.cards import DECK, Card, spell
from game.rules.moves import Move
from game.rules.pasted_text import MOVE
from game.rules.record import FORMAT
from game.rules.round import Round
from game.rules.ruleset import MOVES_IN_A_ROUND, Rules, RulesError

T = TypeVar("T")
FIELDS = ("chaharbarg", "rules", "scores", "seat", "deck", "moves")
_FIELD = re.compile(rf"(?<![a-z])({'|'.join(FIELDS)})\s*:", re.IGNORECASE | re.ASCII)
_START = re.compile(r"chaharbarg\s*:[\s>]*[0-9]+(?=\W*$|\W+rules)", re.IGNORECASE | re.MULTILINE)
_CARDS_IN = {"deck": len(DECK), "moves": MOVES_IN_A_ROUND}
#: Chats take the underscores in a name for italics, and drop them.
_SWITCHES = {name.replace("_", ""): name for name in Rules().switches()}
_VALUES = {"yes": True, "no": False, "none": None}


class Fault(Enum):
    MISSING_FIELD = auto()
    REPEATED_FIELD = auto()
    UNKNOWN_FORMAT = auto()
    BAD_VALUE = auto()
    BAD_DECK = auto()
    UNFINISHED = auto()


class RecordError(ValueError):
    def __init__(self, fault: Fault, field: str, detail: str = "") -> None:
        super().__init__(f"{fault.name.lower()} in {field}: {detail}")
        self.fault, self.field, self.detail = fault, field, detail[:40]


def write_record(state: Round, seat: int) -> str:
    board = state.board
    switches = (f"{name}={_word(value)}" for name, value in board.rules.switches().items())
    moves = [str(turn.move) for turn in board.history]
    size = board.rules.moves_in_a_deal
    return "\n".join(
        [
            f"chaharbarg: {FORMAT}",
            f"rules: {' '.join(switches)}",
            f"scores: {' '.join(map(str, board.scores_before))}",
            f"seat: {seat}",
            f"deck: {spell(state.deck)}",
            "moves:",
            *(" ".join(moves[start : start + size]) for start in range(0, len(moves), size)),
            "",
        ]
    )


def read_record(text: str) -> tuple[Round, int]:
    """The round and whose seat it is told from. Raises RecordError or IllegalMove."""
    fields = _fields(text)
    if fields["chaharbarg"] != [str(FORMAT)]:
        raise RecordError(Fault.UNKNOWN_FORMAT, "chaharbarg", " ".join(fields["chaharbarg"]))
    rules = _rules(fields)
    scores, seats = _each(fields, "scores", _number), _each(fields, "seat", _number)
    for name, is_sound in (
        ("scores", len(scores) == rules.sides),
        ("seat", len(seats) == 1 and seats[0] < rules.players),
    ):
        if not is_sound:
            raise RecordError(Fault.BAD_VALUE, name, " ".join(fields[name]))
    deck = _each(fields, "deck", Card.parse)
    if sorted(deck) != list(DECK):
        wrong = [card for card in DECK if deck.count(card) != 1]
        raise RecordError(Fault.BAD_DECK, "deck", spell(wrong))
    moves = _each(fields, "moves", Move.parse)
    state = Round.deal(deck, rules, scores).play_all(moves)
    if len(moves) < MOVES_IN_A_ROUND:
        raise RecordError(Fault.UNFINISHED, "moves", str(len(moves)))
    return state, seats[0]


def _fields(text: str) -> dict[str, list[str]]:
    """Line breaks count as spaces, since messengers add and drop them. Talk may lead and follow."""
    text = pasted_text.without_asides(_from_its_start(pasted_text.decoded(text)))
    # A reply quotes the record that it answers, so the same one may come more than once.
    cuts = [0, *(start.start() for start in list(_START.finditer(text))[1:]), len(text)]
    first, *others = (_fields_of_one(text[start:end]) for start, end in pairwise(cuts))
    if any(other != first for other in others):
        raise RecordError(Fault.REPEATED_FIELD, "chaharbarg")
    return first


def _fields_of_one(text: str) -> dict[str, list[str]]:
    _greeting, *parts = _FIELD.split(text)
    fields: dict[str, list[str]] = {}
    for name, value in zip(map(str.lower, parts[::2]), parts[1::2], strict=True):
        if name not in fields:
            fields[name] = _words(name, value)
        elif len(fields) < len(FIELDS) or len(fields["moves"]) < MOVES_IN_A_ROUND:
            raise RecordError(Fault.REPEATED_FIELD, name)
    for name in FIELDS:
        if name not in fields:
            raise RecordError(Fault.MISSING_FIELD, name)
    return fields


def _from_its_start(text: str) -> str:
    """A greeting or a subject line may itself hold a word such as "moves:"."""
    start = _START.search(text)
    rest = text[start.start() :] if start else ""
    return rest if set(map(str.lower, _FIELD.findall(rest))) == set(FIELDS) else text


def _words(name: str, value: str) -> list[str]:
    first, *others = pasted_text.lines(f"{value} ")
    words = first.words
    for line in others:
        # Replaying the round vouches for cards, but nothing would for a number out of a sentence.
        if name in _CARDS_IN or not line.has_remark or "=" in "".join(line.words):
            is_full = len(words) >= _CARDS_IN.get(name, math.inf)
            if not is_full or (not line.has_remark and all(map(MOVE.fullmatch, line.words))):
                words += line.words
    most = _CARDS_IN.get(name, len(words))
    return words[:most] + list(takewhile(MOVE.fullmatch, words[most:]))


def _each(fields: dict[str, list[str]], name: str, read: Callable[[str], T]) -> list[T]:
    values = []
    for word in fields[name]:
        try:
            values.append(read(word))
        except ValueError as error:
            raise RecordError(Fault.BAD_VALUE, name, word) from error
    return values


def _word(value: object) -> str:
    return next((word for word, known in _VALUES.items() if value is known), str(value))


def _number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", word):
        raise ValueError(word)
    return int(word)


def _switch(word: str) -> tuple[str, Any]:
    name, _equals, text = word.partition("=")
    name = _SWITCHES.get(name.replace("_", ""), name)
    value = _VALUES[text] if text in _VALUES else _number(text)
    Rules.from_switches({"players": 4, name: value})
    return name, value


def _rules(fields: dict[str, list[str]]) -> Rules:
    switches = _each(fields, "rules", _switch)
    named = [name for name, _value in switches]
    for name in Rules().switches():
        # A switch that was lost on the way must not quietly take its default.
        if named.count(name) != 1:
            raise RecordError(Fault.REPEATED_FIELD if name in named else Fault.MISSING_FIELD, name)
    try:
        return Rules.from_switches(dict(switches))
    except RulesError as error:
        raise RecordError(Fault.BAD_VALUE, "rules", "partners=yes") from error
