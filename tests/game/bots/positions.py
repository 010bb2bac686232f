"""PositionBatch for the bots' tests, from seeded play or made to order."""

from dataclasses import replace
from random import Random

from game.arena.costs import EVENS
from game.bots import casual
from game.bots.sight import unseen_cards
from game.rules.board import Board
from game.rules.cards import ALL_CARDS, DECK, Cards
from game.rules.round import Round
from game.rules.ruleset import HOME, ONLINE, Rules
from game.rules.view import View

TWO_PLAYERS = [ONLINE, HOME, Rules(surs_cancel=True, sur_limit=50), Rules(jack_sur=False)]
RULE_SETS = [
    *TWO_PLAYERS,
    replace(HOME, players=3),
    Rules(players=4),
    Rules(players=4, surs_cancel=True),
    replace(HOME, players=4, partners=True),
]
EVEN_CARDS = Cards.of(EVENS)


def states(rules, seed):
    """Each position of one round before its end, with a mix of sensible and random moves."""
    rng = Random(seed)
    state = Round.shuffled(rng, rules, [rng.choice([0, 55]) for _ in range(rules.sides)])
    while not state.is_over:
        yield state
        sensible = casual.choose(mover_view(state), rng)
        state = state.play(sensible if rng.random() < 0.7 else rng.choice(state.legal_moves()))


def state_at(rules, seed, turn):
    return list(states(rules, seed))[turn]


def mover_view(state):
    return state.view(state.board.mover)


def opening_view(table, hand, rules=ONLINE):
    return View.of_mover(Board.start(list(Cards.parse(table)), rules), Cards.parse(hand))


def last_deal_view(table, hand, other_hand, rules=ONLINE):
    """The leader's view at the start of a last deal; the cards gone are split between the piles."""
    table, hand, other_hand = map(Cards.parse, (table, hand, other_hand))
    gone = list(ALL_CARDS - table - hand - other_hand)
    board = Board.start(gone[:4], rules)._replace(
        table=table,
        seen=table | Cards.of(gone),
        piles=(Cards.of(gone[::2]), Cards.of(gone[1::2])),
        last_capturer=1,
    )
    return View.of_mover(board, hand)


def whole_round(view):
    """The two-player last deal that a view implies."""
    hands = [unseen_cards(view)] * 2
    hands[view.seat] = view.hand
    return Round(DECK, tuple(hands), view.board)
