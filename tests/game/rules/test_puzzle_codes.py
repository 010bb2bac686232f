import re

import pytest

from game.rules import HOME, ONLINE, NotationError, Rules, RulesError
from game.rules.puzzle_codes import ALPHABET, read_puzzle, write_puzzle
from tests.puzzles import view_at


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        (ONLINE, None),
        (HOME, (51, 7)),
        (Rules(players=3), None),
        (Rules(players=4, partners=True), (0, 9)),
    ],
)
def test_a_code_gives_back_the_view_and_its_whole_history(rules, scores):
    for turn in range(48):
        view = view_at(turn, turn, rules, scores)
        code = write_puzzle(view)
        assert re.fullmatch("[0-9a-z_.-]+", code)
        read = read_puzzle(code)
        assert (read.board, read.seat, read.hand) == (view.board, view.seat, view.hand)


def test_a_code_that_is_mistyped_or_cut_short_is_refused():
    code = write_puzzle(view_at(12))
    damaged = {code[:end] for end in range(len(code))}
    damaged |= {code[:5] + letter + code[6:] for letter in ALPHABET} - {code}
    for each in (*damaged, f"0{code}", f"{code}_home_1-2-3", f"{code}_none_0-0", "۱۲", "z" * 500):
        with pytest.raises((NotationError, RulesError)):
            read_puzzle(each)
