"""Filling the bank. Each test is dearer than the last, so most candidates cost little."""

from collections.abc import Iterator
from pathlib import Path

from game.arena.mining import checks
from game.arena.mining.candidates import Candidate, candidates
from game.arena.mining.clarity import is_greed_wrong
from game.arena.mining.difficulty import levels_solving, rating_from
from game.arena.mining.quotas import Quotas
from game.bots import solver
from game.bots.analysis import Analysis, analyse
from game.coach import Theme
from game.coach.bank_file import BankFile, MinedPuzzle
from game.rules.puzzle_codes import write_puzzle
from game.rules.view import View


def mine(bank: BankFile, size: int, second_weights: Path) -> Iterator[BankFile]:
    """The bank after each batch of rounds. Going on from any of them gives the same in the end."""
    quotas = Quotas(size, bank.puzzles)
    while not quotas.is_full:
        found = []
        for candidate in candidates(bank.seed, bank.batches, second_weights):
            if puzzle := _as_puzzle(candidate, quotas, second_weights):
                found.append(puzzle)
                quotas.count(puzzle)
            if quotas.is_full:
                break
        bank = BankFile(bank.seed, bank.batches + 1, bank.puzzles + found)
        yield bank


def _as_puzzle(candidate: Candidate, quotas: Quotas, second_weights: Path) -> MinedPuzzle | None:
    view = candidate.view
    if not (candidate.is_greed_wrong or quotas.is_a_theme_short):
        return None
    is_last_deal = solver.sees_every_card(view)
    if is_last_deal and not quotas.has_room_for(Theme.LAST_DEAL, is_trap=candidate.is_greed_wrong):
        return None
    second = checks.second_opinion(view, second_weights)
    if not _wanted_theme(view, second, quotas):
        return None
    analysis = analyse(view)
    theme = _wanted_theme(view, analysis, quotas)
    if not (theme and checks.is_confirmed(view, analysis, second)):
        return None
    is_trap, solved = is_greed_wrong(view, analysis.accepted), levels_solving(view, analysis)
    answers = ",".join(sorted(map(str, analysis.accepted)))
    return MinedPuzzle(write_puzzle(view), theme, is_trap, rating_from(solved), solved, answers)


def _wanted_theme(view: View, analysis: Analysis, quotas: Quotas) -> Theme | None:
    """If by this analysis it is a puzzle for which there is room."""
    if not (checks.is_clear(analysis) and (theme := checks.theme_in(view, analysis))):
        return None
    is_trap = is_greed_wrong(view, analysis.accepted)
    return theme if quotas.has_room_for(theme, is_trap=is_trap) else None
