import io
import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import engine
from game.bots import LEVELS
from game.rules import Move
from game.rules.cards import DECK, spell
from tests.strategies import played_rounds

CASES = Path(__file__).parent.parent / "cases"
MOVES = {"op": "moves", "table": "2H 4D", "hand": "5S"}
SCORE = {"op": "score", "piles": [spell(DECK), ""], "sur_points": [0, 0], "last_capturer": 0}
REPLAY = {"op": "replay", "deck": spell(DECK), "moves": []}
CHOOSE = {
    "op": "choose",
    "level": "casual",
    "seed": 1,
    "opening": "2H 4D KS 8H",
    "moves": [],
    "hand": "5S 7C AC TH",
}


def ask(request):
    return engine.answer(json.dumps(request).encode())


def converse(data):
    replies = io.StringIO()
    engine.serve(io.BytesIO(data), replies)
    return [json.loads(line) for line in replies.getvalue().splitlines()]


def comparable(key, value):
    return {(Move.parse(m["move"]), m["sur"]) for m in value} if key == "moves" else value


@pytest.mark.parametrize("name", ["guide", "moves", "rounds", "scores"])
def test_cases(name):
    cases = [json.loads(line) for line in (CASES / f"{name}.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        reply = ask(case["request"])
        for key, value in case["reply"].items():
            assert comparable(key, reply[key]) == comparable(key, value), case


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ([], "object"),
        ({"op": "fly"}, "fly"),
        (MOVES | {"hand": "5X"}, "5X"),
        (MOVES | {"hand": "2H"}, "2H is named twice"),
        (MOVES | {"table": ["2H"]}, "table"),
        (MOVES | {"rules": {"jokers": True}}, "jokers"),
        (MOVES | {"rules": {"players": 3, "partners": True}}, "partners"),
        (MOVES | {"scores_before": [1]}, "scores_before"),
        (SCORE | {"piles": ["AC", "AD"]}, "unfinished"),
        (SCORE | {"sur_points": [3, 0]}, "sur_points"),
        (SCORE | {"last_capturer": 2}, "last_capturer"),
        (SCORE | {"last_capturer": True}, "last_capturer"),
        (SCORE | {"rules": {"players": 4}}, "4 sides"),
        (REPLAY, "unfinished"),
        (REPLAY | {"deck": "AC AD"}, "52"),
        (CHOOSE | {"level": "god"}, "god"),
        (CHOOSE | {"hand": "5S 7C"}, "4 cards"),
        (CHOOSE | {"hand": "5S 7C AC 2H"}, "2H"),
        (CHOOSE | {"moves": ["5D"]}, "move 0"),
        (CHOOSE | {"opening": "2H"}, "opening"),
    ],
)
def test_a_bad_request_names_its_cause(request_, cause):
    reply = ask(request_)
    assert reply["error"] == "bad_request"
    assert cause in reply["message"]


def test_it_reads_on_after_anything():
    good = json.dumps(MOVES).encode()
    bad = [b"{", b"\xff\xfe", b"[" * 50_000, b" " * 200_000 + good, b"1" * 5000]
    replies = converse(b"\n".join([*bad, b"", b"  \r", b"\xef\xbb\xbf" + good + b"\r", good]))
    assert [reply.get("error") for reply in replies] == ["bad_request"] * 5 + [None, None]


def test_the_size_limit_is_exactly_64_kib():
    good = json.dumps(MOVES).encode()
    replies = converse(good.ljust(65536) + b"\n" + good.ljust(65537) + b"\n")
    assert ["error" in reply for reply in replies] == [False, True]


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("25TJSHD:+ 0", max_size=9),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@given(st.sampled_from([MOVES, SCORE, REPLAY, CHOOSE]), st.data())
def test_any_value_in_any_field_gets_a_reply(request, data):
    field = data.draw(st.sampled_from([*request, "rules", "scores_before"]))
    reply = ask(request | {field: data.draw(json_values)})
    assert reply.keys() & {"error", "moves", "move", "totals"}


@given(played_rounds(), st.integers(0, 47), st.sampled_from(list(LEVELS)))
def test_choose_gives_the_move_of_that_level_and_seed(states, turn, level):
    state = states[turn]
    request = CHOOSE | {
        "level": level,
        "rules": state.board.rules.switches(),
        "scores_before": list(state.board.scores_before),
        "opening": spell(state.board.opening),
        "moves": [str(made.move) for made in state.board.history],
        "hand": str(state.hands[state.board.mover]),
    }
    move = LEVELS[level](state.view(state.board.mover), Random(request["seed"]))
    assert ask(request) == {"move": str(move)}


def test_the_command_replies_at_once_and_never_starts_django():
    script = (
        "import sys; from tutorial.cli import main; main(['engine']); "
        "sys.exit('django' in sys.modules)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        print(json.dumps(MOVES), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline()) == {"moves": [{"move": "5S:2H+4D", "sur": 5}]}
    assert process.returncode == 0


ANALYSE = {"op": "analyse", "opening": "AH 2D 3S 4H", "moves": [], "hand": "AD 7S 9H KC"}


def test_analyse_lists_every_move_best_first_with_parts_that_add_up():
    moves = ask(ANALYSE)["moves"]
    legal = ask({"op": "moves", "table": ANALYSE["opening"], "hand": ANALYSE["hand"]})["moves"]
    assert sorted(each["move"] for each in moves) == sorted(each["move"] for each in legal)
    assert [each["value"] for each in moves] == sorted((m["value"] for m in moves), reverse=True)
    assert (moves[0]["move"], moves[0]["parts"]["own_surs"] >= 5) == ("AD:AH+2D+3S+4H", True)
    for each in moves:
        assert list(each) == ["move", "value", "win", "parts"]
        assert list(each["parts"]) == ["own_surs", "their_surs", "clubs", "card_points"]
        assert sum(each["parts"].values()) == pytest.approx(each["value"])


@pytest.mark.parametrize(
    ("target", "scores", "is_likely"),
    [(62, [58, 10], True), (62, [10, 58], False), (10**30, [1_000_000, 0], True)],
)
def test_analyse_gives_the_chance_of_a_match_from_the_movers_side(target, scores, is_likely):
    best = ask(ANALYSE | {"rules": {"target": target}, "scores_before": scores})["moves"][0]
    assert (best["match_win"] > 0.5) == is_likely


@pytest.mark.parametrize("fault", [{"hand": "AD"}, {"moves": ["7S"]}, {"opening": "AH"}])
def test_analyse_refuses_what_choose_refuses(fault):
    refusal = ask(ANALYSE | fault)
    assert refusal["error"] == "bad_request"
    assert refusal == ask(CHOOSE | ANALYSE | fault | {"op": "choose"})
