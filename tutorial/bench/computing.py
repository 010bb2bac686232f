"""What needs no server: playing rounds and making questions."""

from collections.abc import Iterator
from functools import partial
from random import Random

from game.rules import ONLINE, Round
from tutorial.bench.figures import Figure, milliseconds, p95
from tutorial.exercises.kinds import KINDS
from tutorial.exercises.kinds.kind import Difficulty

ROUNDS = 3000
QUESTIONS_A_LEVEL = 150


def random_round(rng: Random) -> list[int]:
    state = Round.shuffled(rng, ONLINE)
    while not state.is_over:
        state = state.play(rng.choice(state.legal_moves()))
    return state.result().ranking


def figures() -> Iterator[Figure]:
    rng = Random(0)
    dealing = sum(milliseconds(partial(Round.shuffled, rng)) for _ in range(ROUNDS))
    playing = sum(milliseconds(partial(random_round, rng)) for _ in range(ROUNDS))
    baseline = f"shuffling and dealing alone: {1000 * ROUNDS / dealing:.0f} a second"
    yield Figure("random whole rounds", 1000 * ROUNDS / playing, "a second", baseline, 1000, True)

    for slug, kind in KINDS.items():
        times = [
            milliseconds(partial(kind.generate, rng, level))
            for level in list(Difficulty) * QUESTIONS_A_LEVEL
        ]
        baseline = f"one random round: {playing / ROUNDS:.2f} ms"
        yield Figure(f"making a {slug} question, p95", p95(times), "ms", baseline, 20)
