"""Every puzzle that ships, which takes too long for the quick tests."""

import pytest

from game.arena.mining import checks
from game.bots.analysis import analyse
from game.rules.puzzle_codes import read_puzzle
from tests.game.coach.hints import check_hint
from tutorial.puzzles import bank

SHARES = 10


@pytest.mark.parametrize("share", range(SHARES))
def test_each_has_one_clear_answer_on_its_theme_to_which_its_hint_leads(share):
    for puzzle in bank.easiest_first()[share::SHARES]:
        view = read_puzzle(puzzle.code)
        analysis = analyse(view)
        assert checks.is_clear(analysis), puzzle.code
        assert puzzle.accepted == analysis.accepted, puzzle.code
        assert checks.theme_in(view, analysis) == puzzle.theme, puzzle.code
        check_hint(view, analysis)
