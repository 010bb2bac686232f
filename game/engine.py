"""The rules and the bots as a protocol of JSON lines; see docs/engine.md."""

import json
from collections.abc import Callable, Iterator
from random import Random
from typing import Any, BinaryIO, TextIO, TypeVar

from game.bots import LEVELS
from game.bots.analysis import Option, analyse
from game.rules.board import Board
from game.rules.cards import ALL_CARDS, Card, Cards, NotationError, distinct, parse_in_order
from game.rules.moves import Move, legal_moves
from game.rules.refusals import IllegalMove
from game.rules.round import Round
from game.rules.ruleset import Rules, RulesError
from game.rules.scoring import Result, score_round
from game.rules.surs import SUR, sur_earned
from game.rules.view import View

MAX_REQUEST_BYTES = 64 * 1024
MAX_POINTS = 1_000_000

Json = dict[str, Any]
T = TypeVar("T")
TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


class BadRequest(ValueError):
    pass


def serve(requests: BinaryIO, replies: TextIO) -> None:
    for line in _lines(requests):
        if line is None:
            reply = _bad_request(f"the request is over {MAX_REQUEST_BYTES // 1024} KiB")
        elif line.removeprefix(b"\xef\xbb\xbf").strip():
            reply = answer(line)
        else:
            continue
        print(json.dumps(reply), file=replies, flush=True)


def answer(line: bytes) -> Json:
    try:
        request = _decode(line)
        op = _field(request, "op", str)
        if op not in OPS:
            raise BadRequest(f"unknown op {op[:40]!r}; use {', '.join(OPS)}")
        return OPS[op](request)
    except (BadRequest, NotationError, RulesError) as error:
        return _bad_request(str(error))


def _moves(request: Json) -> Json:
    rules = _rules(request)
    table, hand = _cards(request, "table"), _cards(request, "hand")
    distinct(table + hand)
    score_before = (_scores_before(request, rules.sides) or [0])[0]
    lying = Cards.of(table)
    return {
        "moves": [
            {"move": str(move), "sur": sur_earned(move, lying, rules, score_before=score_before)}
            for move in legal_moves(hand, lying)
        ]
    }


def _score(request: Json) -> Json:
    rules = _rules(request)
    piles = [parse_in_order(pile) for pile in _list(request, "piles", str)]
    sides = len(piles)
    if "players" in (request.get("rules") or {}) and sides != rules.sides:
        raise BadRequest(f"these rules have {rules.sides} sides, but there are {sides} piles")
    if not 2 <= sides <= 4:
        raise BadRequest("piles needs one pile for each of 2 to 4 sides")
    if missing := ALL_CARDS - Cards.of(distinct(card for pile in piles for card in pile)):
        raise BadRequest(f"the round is unfinished: no pile holds {missing}")
    _scores_before(request, sides)
    sur_points = _points(request, "sur_points", sides)
    if any(points % SUR for points in sur_points):
        raise BadRequest(f"sur_points come in multiples of {SUR}")
    last_capturer = _field(request, "last_capturer", int)
    if not 0 <= last_capturer < sides:
        raise BadRequest(f"last_capturer must be a side from 0 to {sides - 1}")
    return _report(score_round([Cards.of(pile) for pile in piles], sur_points, last_capturer))


def _replay(request: Json) -> Json:
    rules = _rules(request)
    start = Round.deal(_cards(request, "deck"), rules, _scores_before(request, rules.sides))
    try:
        return _report(start.play_all(_history(request)).result())
    except IllegalMove as error:
        return {"error": "illegal_move", "index": error.index, "message": str(error)}


def _choose(request: Json) -> Json:
    level = _field(request, "level", str)
    if level not in LEVELS:
        raise BadRequest(f"unknown level {level[:40]!r}; use {', '.join(LEVELS)}")
    rng = Random(_field(request, "seed", int))
    return {"move": str(LEVELS[level](_view(request), rng))}


def _analyse(request: Json) -> Json:
    analysis = analyse(_view(request))
    by_value = sorted(analysis.options, key=lambda option: -option.value)
    return {"moves": list(map(_figures, by_value)), "exact": analysis.is_exact}


def _figures(option: Option) -> Json:
    figures = {
        "move": str(option.move),
        "value": option.value,
        "win": option.win,
        "parts": option.parts._asdict(),
    }
    return figures if option.match_win is None else figures | {"match_win": option.match_win}


def _view(request: Json) -> View:
    rules = _rules(request)
    board = Board.start(_cards(request, "opening"), rules, _scores_before(request, rules.sides))
    try:
        for move in _history(request):
            board = board.play(move)
    except IllegalMove as error:
        raise BadRequest(f"move {error.index} is illegal: {error}") from error
    return View.of_mover(board, Cards.of(_cards(request, "hand")))


OPS: dict[str, Callable[[Json], Json]] = {
    "moves": _moves,
    "score": _score,
    "replay": _replay,
    "choose": _choose,
    "analyse": _analyse,
}


def _report(result: Result) -> Json:
    return {
        "clubs_to": result.clubs_to,
        "sur_points": [score.sur_points for score in result.scores],
        "totals": result.totals,
        "ranking": result.ranking,
    }


def _bad_request(message: str) -> Json:
    return {"error": "bad_request", "message": message}


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """Each line, or None for one that is too long, which is never held whole in memory."""
    while line := stream.readline(MAX_REQUEST_BYTES + len(b"\r\n")):
        if len(line.removesuffix(b"\n").removesuffix(b"\r")) <= MAX_REQUEST_BYTES:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = stream.readline(MAX_REQUEST_BYTES)
        yield None


def _decode(line: bytes) -> Json:
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadRequest("the request is not UTF-8") from error
    except RecursionError as error:
        raise BadRequest("broken JSON: nested too deeply") from error
    except ValueError as error:
        raise BadRequest(f"broken JSON: {error}") from error
    if not isinstance(request, dict):
        raise BadRequest("a request is a JSON object")
    return request


def _field(request: Json, name: str, kind: type[T]) -> T:
    if name not in request:
        raise BadRequest(f"{name} is missing")
    value = request[name]
    if not isinstance(value, kind) or isinstance(value, bool):
        raise BadRequest(f"{name} must be {TYPE_NAMES[kind]}")
    return value


def _list(request: Json, name: str, kind: type[T]) -> list[T]:
    items = _field(request, name, list)
    if any(type(item) is not kind for item in items):
        raise BadRequest(f"each item of {name} must be {TYPE_NAMES[kind]}")
    return items


def _cards(request: Json, name: str) -> tuple[Card, ...]:
    try:
        return parse_in_order(_field(request, name, str))
    except NotationError as error:
        raise BadRequest(f"{name}: {error}") from error


def _history(request: Json) -> list[Move]:
    return [Move.parse(text) for text in _list(request, "moves", str)]


def _points(request: Json, name: str, sides: int) -> list[int]:
    points = _list(request, name, int)
    if len(points) != sides or not all(0 <= each <= MAX_POINTS for each in points):
        raise BadRequest(f"{name} needs a number from 0 to {MAX_POINTS} for each of {sides} sides")
    return points


def _scores_before(request: Json, sides: int) -> list[int] | None:
    if request.get("scores_before") is None:
        return None
    return _points(request, "scores_before", sides)


def _rules(request: Json) -> Rules:
    if request.get("rules") is None:
        return Rules()
    return Rules.from_switches(_field(request, "rules", dict))
