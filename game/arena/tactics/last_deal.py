"""What the solver says about two-player last deals."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from random import Random

from game.arena.summary import Mean
from game.bots import casual, solver, strong
from game.rules.board import Board
from game.rules.cards import CLUBS, JACK, JACKS
from game.rules.moves import Move
from game.rules.round import Round
from game.rules.scoring import card_points, clubs_winner
from game.rules.view import View

DEALER = 1


def study(decks: int, seed: int) -> dict[str, Mean]:
    """Figures over last deals that strong players reach, played on by the solver."""
    samples = defaultdict(list)
    for deck in range(decks):
        rng = Random(f"last deal {seed} {deck}")
        state = Round.shuffled(rng)
        while not state.board.is_last_deal:
            state = state.play(strong.choose(state.view(state.board.mover), rng))
        for name, sample in _play_out(state, rng):
            samples[name].append(sample)
    return {name: Mean.of(samples[name]) for name in sorted(samples)}


def _play_out(state: Round, rng: Random) -> Iterator[tuple[str, float]]:
    lost = {casual.choose: 0, strong.choose: 0}
    while not state.is_over:
        view = state.view(state.board.mover)
        margins = solver.margins(view)
        best = [move for move in margins if margins[move] == max(margins.values())]
        for bot in lost:
            lost[bot] += margins[best[0]] - margins[bot(view, rng)]
        yield from _about_the_choice(view, best)
        state = state.play(rng.choice(best))
    yield "points that casual moves would lose, a player", lost[casual.choose] / 2
    yield "points that strong moves would lose, a player", lost[strong.choose] / 2
    yield from _about_the_sweep(state.board)


def _about_the_choice(view: View, best: list[Move]) -> Iterator[tuple[str, float]]:
    captures_last = {move: _captures_last(view, move) for move in view.legal_moves()}
    if len(set(captures_last.values())) > 1:
        yield (
            "a best move wins the last capture, if it is at stake",
            any(map(captures_last.get, best)),
        )
    if len(view.hand & JACKS) == 1 < len(view.hand):
        who = "dealer" if view.seat == DEALER else "leader"
        plays_jack = [move.card.rank == JACK for move in best]
        yield f"every best move keeps the {who}'s jack", not any(plays_jack)
        yield f"every best move plays the {who}'s jack", all(plays_jack)


def _captures_last(view: View, move: Move) -> bool:
    end = reduce(Board.play, [move, *solver.best_line(view, move)], view.board)
    return end.last_capturer == view.seat


def _about_the_sweep(board: Board) -> Iterator[tuple[str, float]]:
    yield "the dealer captures last", board.last_capturer == DEALER
    yield "points in the sweep", card_points(board.swept)
    # Each side's clubs, had the sweep gone the other way.
    clubs = [((pile.mask ^ board.swept.mask) & CLUBS.mask).bit_count() for pile in board.piles]
    yield "the sweep decides the clubs", clubs_winner(clubs) != board.result().clubs_to
