import pytest

from game.arena.mining import candidates, checks, quotas
from game.arena.mining.__main__ import main
from game.arena.mining.clarity import lead_of
from game.arena.mining.difficulty import rating_from
from game.bots.analysis import Analysis
from game.bots.search.network import weights_path
from game.coach import Theme
from game.coach.bank_file import BankFile, MinedPuzzle
from game.rules import ONLINE, Move
from tests.puzzles import view_at

WEIGHTS = weights_path(ONLINE)


def values(**by_card):
    return {Move.parse(card): value for card, value in by_card.items()}


def test_mining_that_is_stopped_goes_on_to_the_same_bank_which_then_checks(tmp_path, monkeypatch):
    monkeypatch.setattr(candidates, "ROUNDS_A_BATCH", 8)
    monkeypatch.setattr(quotas, "LEAST_OF_A_THEME", 0)
    monkeypatch.setattr(quotas, "MOST_OF_A_THEME", 1)
    whole, stopped, write = tmp_path / "whole", tmp_path / "stopped", BankFile.write
    options = [str(WEIGHTS), "--size", "4"]
    main([str(whole), *options])

    def write_and_stop(bank, path):
        write(bank, path)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(BankFile, "write", write_and_stop)
        with pytest.raises(KeyboardInterrupt):
            main([str(stopped), *options])
    main([str(stopped), *options])
    assert stopped.read_text() == whole.read_text()
    assert len(BankFile.read(whole).puzzles) == 4
    assert main([str(whole), str(WEIGHTS), "--check", "2"]) == 0
    monkeypatch.setattr(checks, "MISTAKE_FROM", 99)
    assert main([str(whole), str(WEIGHTS), "--check", "2"]) == 1


def test_one_idea_must_lead_and_suits_do_not_make_two():
    for accepted, lead in (("AH AS", 3), ("AH KS", 0), ("AH AS KS QS", 0)):
        moves = set(map(Move.parse, accepted.split()))
        assert lead_of(moves, values(AH=4, AS=4, KS=1, QS=0)) == lead


@pytest.mark.parametrize("doubter", ["nobody", "second", "wider"])
def test_a_puzzle_is_kept_only_if_both_other_searches_agree(monkeypatch, doubter):
    def analyse(view, *, width, weights=None):
        search = "second" if weights else "wider" if width > checks.WIDTH else "usual"
        return Analysis.of(values(AH=0.5 if search == doubter else 2, KS=0), 0.2)

    monkeypatch.setattr(checks, "analyse", analyse)
    found = Analysis.of(values(AH=2, KS=0), 0.2)
    second = checks.second_opinion(view := view_at(3), WEIGHTS)
    assert checks.is_confirmed(view, found, second) == (doubter == "nobody")


def test_room_is_held_for_rare_themes_and_for_traps():
    room = quotas.Quotas(100, [])
    for theme in Theme:
        assert room.is_a_theme_short
        for is_trap in (False, True):
            while room.has_room_for(theme, is_trap=is_trap):
                room.count(MinedPuzzle("", theme, is_trap, 1500, (), ""))
    assert room.is_full
    assert not room.is_a_theme_short
    assert (min(room.themes.values()), max(room.themes.values())) == (3, 30)
    assert room.greed_is_right.total() == 27


def test_the_fewer_levels_solve_it_the_higher_it_is_rated():
    ladder = [(100,) * 4, (0, 100, 100, 100), (0, 0, 100, 100), (0, 0, 0, 100), (0,) * 4]
    ratings = list(map(rating_from, ladder))
    assert ratings == sorted(set(ratings))
    assert ratings[2] == pytest.approx(1500, abs=5)
