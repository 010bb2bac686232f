"""How often the coach names the real cause: `python -m game.arena.coaching`."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random

from game.arena.options import positive
from game.arena.summary import timing
from game.bots import casual, strong
from game.bots.analysis import Analysis, analyse
from game.bots.kinds import likeness
from game.bots.parts import Part
from game.coach import Reason, largest_part, reasons, reasons_for, rival_of, theme_of
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.ruleset import Rules
from game.rules.view import View

# The share of a round's positions that is looked at, so that the sample spans many rounds.
SAMPLED = 0.25
# Sifting skips a position where so narrow a search finds less than this share of the lead.
NARROW, SIFTED = 40, 0.7
# These name cards, but as a rule of thumb, with no threat or gain that can be counted.
RULES_OF_THUMB = (reasons.BlocksSurs, reasons.ThinsTable, reasons.KeepsCard)


def positions(rules: Rules, seed: int) -> Iterator[View]:
    """Positions with a choice, from rounds in which each move is `casual`'s or `strong`'s."""
    rng = Random(seed)
    while True:
        state = Round.shuffled(rng, rules)
        while not state.is_over:
            view = state.view(state.board.mover)
            if rng.random() < SAMPLED and len(set(map(likeness, view.legal_moves()))) > 1:
                yield view
            state = state.play(rng.choice((casual, strong)).choose(view, rng))


def runner_up(analysis: Analysis) -> Move:
    best = likeness(analysis.best.move)
    return next(option.move for option in analysis.options if likeness(option.move) != best)


def lead_in(analysis: Analysis) -> float:
    return analysis.best.value - analysis.option(runner_up(analysis)).value


def clear_positions(
    rules: Rules, seed: int, lead: float, *, sift: bool = False
) -> Iterator[tuple[View, Analysis]]:
    for view in positions(rules, seed):
        if sift and lead_in(analyse(view, width=NARROW)) < SIFTED * lead:
            continue
        if lead_in(analysis := analyse(view)) >= lead:
            yield view, analysis


def _checks(analysis: Analysis, worse: Move, first: Reason) -> dict[str, bool]:
    largest: Part = largest_part(analysis, analysis.best.move, worse)
    is_concrete = not isinstance(first, reasons.PaysLater)
    return {
        "is about the largest part": first.part is largest,
        "names cards or a count": is_concrete,
        "does both": is_concrete and first.part is largest,
        "is a rule of thumb": isinstance(first, RULES_OF_THUMB),
    }


def report(sample: list[tuple[View, Analysis]]) -> Iterator[str]:
    tallies: dict[str, Counter[str]] = {"hint": Counter(), "comment on the runner-up": Counter()}
    themes: Counter[str] = Counter()
    milliseconds = []
    for view, analysis in sample:
        best, second = analysis.best.move, runner_up(analysis)
        rival = rival_of(view, analysis, best) or second
        compared = (best, rival), (second, second)
        for tally, (move, worse) in zip(tallies.values(), compared, strict=True):
            began = time.process_time()
            first = reasons_for(view, analysis, move)[0]
            milliseconds.append((time.process_time() - began) * 1000)
            tally.update(_checks(analysis, worse, first))
        themes[theme_of(view, analysis, rival)] += 1

    def shares(tally: Counter[str]) -> str:
        return ", ".join(f"{name} {count / len(sample):.1%}" for name, count in tally.items())

    for name, tally in tallies.items():
        yield f"The first sentence of a {name}: {shares(tally)}"
    yield f"Themes: {shares(Counter(dict(themes.most_common())))}"
    yield f"Finding the reasons: {timing(milliseconds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--positions", type=positive, default=1000, help="(default: 1000)")
    add("--lead", type=float, default=0.5, help="the best move's least lead (default: 0.5)")
    add("--players", type=int, choices=(2, 3, 4), default=2)
    add("--partners", action="store_true", help="four players in two sides")
    add("--seed", type=int, default=0)
    add("--sift", action="store_true", help="faster: let a narrow search pick the candidates")
    options = parser.parse_args()
    rules = Rules(players=4 if options.partners else options.players, partners=options.partners)
    clear = clear_positions(rules, options.seed, options.lead, sift=options.sift)
    print(*report(list(islice(clear, options.positions))), sep="\n")


if __name__ == "__main__":
    main()
