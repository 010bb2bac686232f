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
    words = "beginner", "--rules", "home", "--players", 3, "--decks", 2, "--level"
    strong, weak = (arena(python(ENGINE), *words, level) for level in ("strong", "beginner"))
    assert (strong[0], weak[0]) == (0, 0)
    assert "2 duplicate decks" in strong[1]
    assert float(figures(strong[1])[0].split()[1]) > float(figures(weak[1])[0].split()[1])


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


@pytest.mark.parametrize("seating", [[], ["--players", 3], ["--partners"]])
def test_matches_are_played_from_every_place(arena, seating):
    level = arena("greedy", "greedy", "--matches", "--rules", "home", *seating)[1]
    assert "4 duplicate matches" in level
    assert figures(level)[1].split()[2] == ("33.3%" if 3 in seating else "50.0%")


def test_a_side_keeps_its_score_as_the_deal_passes_on(arena):
    report = arena("strong", "beginner", "--matches", "--rules", '{"target": 300}', "--decks", 2)[1]
    assert figures(report)[1] == "win rate  100.0% ± 0.0%"


def test_matches_need_a_target(arena):
    status, _, complaint = arena("greedy", "greedy", "--matches")
    assert (status, "needs rules with a target" in complaint) == (2, True)


def test_a_log_that_does_not_mention_matches_is_of_rounds(arena, tmp_path):
    log = tmp_path / "log.jsonl"
    words = "casual", "beginner", "--rules", "home", "--log", log
    arena(*words, "--decks", 2)
    log.write_text(log.read_text().replace(', "matches": false', ""))
    assert "not the log of this contest" in arena(*words, "--matches")[2]
    assert "4 duplicate decks" in arena(*words)[1]
