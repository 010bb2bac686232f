"""Mine two-player puzzles into a bank, going on from what it holds, or check that bank."""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random

from tqdm import tqdm

from game.arena.mining import checks
from game.arena.mining.miner import mine
from game.arena.options import positive
from game.bots.analysis import analyse
from game.coach import Theme
from game.coach.bank_file import BankFile, MinedPuzzle
from game.rules.puzzle_codes import read_puzzle


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m game.arena.mining", description=__doc__)
    parser.add_argument("bank", type=Path)
    parser.add_argument("second", type=Path, help="networks that were fitted from another seed")
    parser.add_argument("--size", type=positive, default=5000)
    parser.add_argument("--seed", type=positive, default=1)
    parser.add_argument("--check", type=positive, metavar="N", help="only check N of its puzzles")
    arguments = parser.parse_args(words)
    path, seed = arguments.bank, arguments.seed
    for needed in (arguments.second, *([path] if arguments.check else [])):
        if not needed.is_file():
            parser.error(f"there is no file {needed}")
    try:
        bank = BankFile.read(path) if path.exists() else BankFile(seed, 0, [])
    except ValueError:
        parser.error(f"{path} is not a bank of puzzles")

    if arguments.check:
        sample = Random(seed).sample(bank.puzzles, min(arguments.check, len(bank.puzzles)))
        return _check(sample, arguments.second)
    if bank.seed != seed:
        parser.error(f"{path} was begun with --seed {bank.seed}")
    with tqdm(total=arguments.size, initial=len(bank.puzzles), disable=None) as progress:
        for grown in mine(bank, arguments.size, arguments.second):
            grown.write(path)
            progress.update(len(grown.puzzles) - progress.n)
    _describe(path)
    return 0


def _check(puzzles: list[MinedPuzzle], second_weights: Path) -> int:
    failed = 0
    for puzzle in tqdm(puzzles, disable=None):
        view = read_puzzle(puzzle.code)
        analysis, second = analyse(view), checks.second_opinion(view, second_weights)
        if not (checks.is_clear(analysis) and checks.is_confirmed(view, analysis, second)):
            print(f"{puzzle.code} has no clear answer")
        elif (theme := checks.theme_in(view, analysis)) != puzzle.theme:
            print(f"{puzzle.code} is about {theme}, not {puzzle.theme}")
        else:
            continue
        failed += 1
    print(f"{len(puzzles) - failed} of {len(puzzles)} hold")
    return int(failed > 0)


def _describe(path: Path) -> None:
    puzzles = BankFile.read(path).puzzles
    themes = Counter(puzzle.theme for puzzle in puzzles)
    traps = Counter(puzzle.theme for puzzle in puzzles if puzzle.is_greed_wrong)
    share = traps.total() / len(puzzles)
    print(f"{len(puzzles)} puzzles in {path.stat().st_size} bytes; greed is wrong in {share:.0%}")
    for theme in Theme:
        print(f"{theme}: {themes[theme]}, with greed wrong in {traps[theme]}")


if __name__ == "__main__":
    sys.exit(main())
