import argparse
import json
import shlex
import sys

import pytest

from game.arena import command

ENGINE = "import sys; from game import engine; engine.serve(sys.stdin.buffer, sys.stdout)"


def python(code):
    return shlex.join([sys.executable, "-c", code])


@pytest.fixture
def arena(capsys):
    def run(*words):
        parser = argparse.ArgumentParser()
        command.add_arguments(parser)
        status = command.run(parser.parse_args(["--decks", "4", "--jobs", "1", *map(str, words)]))
        return status, *capsys.readouterr()

    return run


def figures(report):
    return report.splitlines()[1:3]


def test_a_side_draws_with_itself(arena):
    status, report, _ = arena("greedy", "greedy")
    assert status == 0
    assert figures(report) == ["margin    +0.00 ± 0.00 points a round", "win rate  50.0% ± 0.0%"]
    assert report.count("ms a move") == 2


def test_the_number_of_jobs_changes_no_figure(arena):
    one, two = (arena("casual", "beginner", "--partners", "--jobs", n)[1] for n in (1, 2))
    assert figures(one) == figures(two)


def test_an_engine_plays_through_the_protocol(arena):
    words = "beginner", "--level", "strong", "--rules", "home", "--players", 3, "--decks", 2
    status, report, _ = arena(python(ENGINE), *words)
    assert status == 0
    assert "2 duplicate decks" in report


def test_a_log_lets_a_contest_go_on(arena, tmp_path):
    log = tmp_path / "log.jsonl"
    arena("casual", "beginner", "--log", log, "--decks", 2)
    resumed = arena("casual", "beginner", "--log", log)[1]
    assert figures(resumed) == figures(arena("casual", "beginner")[1])
    assert [json.loads(line)["deck"] for line in log.read_text().splitlines()[1:]] == [0, 1, 2, 3]
    assert "not the log of this contest" in arena("casual", "greedy", "--log", log)[2]


@pytest.mark.parametrize("content", ["notes", "{}", "[1]"])
def test_another_file_is_never_written_to_as_a_log(arena, tmp_path, content):
    path = tmp_path / "notes.txt"
    path.write_text(content)
    assert arena("casual", "greedy", "--log", path)[0] == 2
    assert path.read_text() == content


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["expurt"], "neither a command nor one of"),
        ([""], "neither a command nor one of"),
        (["'open"], "cannot read the command"),
        (["plain-search", "--players", 4], "only with two players"),
        (["casual", "--decks", 0], "--decks must be at least 1"),
        (["casual", "--timeout", "nan"], "--timeout must be"),
        (["casual", "--players", 5], "players must be 2, 3 or 4"),
        (["casual", "--rules", "house"], "--rules must be"),
        (["casual", "--rules", '{"sur": 1}'], "unknown switch"),
        ([python("pass")], "stopped without a reply"),
        ([python("input(); print('hello')")], "gave no move"),
        ([python("""input(); print('{"move": "KS:2H"}')""")], "played KS:2H on deck 0"),
        ([python("input(); input()"), "--timeout", 0.1], "gave no reply"),
    ],
)
def test_bad_input_gets_one_line(arena, words, complaint):
    status, report, errors = arena("greedy", *words)
    assert (status, report) == (2, "")
    assert complaint in errors
    assert len(errors.splitlines()) == 1
