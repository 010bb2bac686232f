"""A task's position as plain data, for links, stored attempts and lesson files."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields
from typing import Any, TypeVar

from game.rules.cards import Card, parse_in_order, spell
from game.rules.moves import Move
from game.rules.ruleset import Rules
from tutorial.questions.task import Counts, Row, Task

T = TypeVar("T", bound=Task[Any])


def _words(value: Any) -> list[Any]:
    return value.split() if isinstance(value, str) else list(value)


def _yes_or_no(value: Any) -> bool:
    if value not in (True, False, "yes", "no"):
        raise ValueError(f"{value!r} is neither yes nor no")
    return value in (True, "yes")


# Each reader takes the JSON value, or the same as text from a lesson file.
CODECS: dict[Any, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    Card: (str, Card.parse),
    Row: (spell, parse_in_order),
    Counts: (list, lambda value: tuple(map(int, _words(value)))),
    tuple[Move, ...]: (
        lambda moves: list(map(str, moves)),
        lambda value: tuple(map(Move.parse, _words(value))),
    ),
    tuple[str, ...]: (list, lambda value: tuple(value.splitlines())),
    int: (int, int),
    str: (str, str),
    bool: (bool, _yes_or_no),
}


def position_of(task: Task[Any]) -> dict[str, Any]:
    return {
        each.name: CODECS[each.type][0](getattr(task, each.name))
        for each in fields(task)
        if each.name != "rules"
    }


def task_from(task_class: type[T], position: Mapping[str, Any], rules: Rules) -> T:
    known = {each.name: each for each in fields(task_class) if each.name != "rules"}
    if unknown := position.keys() - known.keys():
        raise ValueError(f"unknown field {min(unknown)!r}; use {', '.join(known)}")
    for name, each in known.items():
        if name not in position and each.default is MISSING:
            raise ValueError(f"{name} is missing")
    values = {name: CODECS[known[name].type][1](value) for name, value in position.items()}
    return task_class(**values, rules=rules)
