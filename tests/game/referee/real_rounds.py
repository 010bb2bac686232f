"""Rounds that bots have played, counted as people at a table would count them."""

from game.bots import LEVELS
from game.rules import Round
from game.rules.cards import CLUBS
from game.rules.scoring import PRIZES
from game.rules.surs import JACK_SUR, SUR
from game.rules.tallies import PRIZE_COUNTS, Tally


def played_round(rng, rules, level):
    state = Round.shuffled(rng, rules)
    while not state.is_over:
        state = state.play(LEVELS[level](state.view(state.board.mover), rng))
    return state


def tallies_of(state):
    board, tallies = state.board, []
    for side, pile in enumerate(board.piles):
        surs = [turn.sur for turn in board.history if board.rules.side_of(turn.seat) == side]
        prizes = {name: len(pile & PRIZES[item].cards) for name, item in PRIZE_COUNTS.items()}
        tallies.append(
            Tally(len(pile & CLUBS), **prizes, surs=surs.count(SUR), jack_surs=surs.count(JACK_SUR))
        )
    return tallies
