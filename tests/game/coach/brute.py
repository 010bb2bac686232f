"""A position as plain strings, played on by the oracle's rules under every switch."""

from functools import cache
from itertools import product
from typing import NamedTuple

from game.rules.ruleset import Rules
from tests import oracle


def points(cards):
    return sum({"TD": 3, "2C": 2}.get(card, card[0] in "AJ") for card in cards)


def clubs(cards):
    return sum(card[1] == "C" for card in cards)


@cache
def _captures(rank, table):
    return [frozenset(taken) for taken in oracle.captures(rank + "S", sorted(table))]


@cache
def _bonus_winners(counts):
    left = 13 - sum(counts)
    shares = (each for each in product(range(left + 1), repeat=len(counts)) if sum(each) == left)
    return {oracle.clubs_to([a + b for a, b in zip(counts, each, strict=True)]) for each in shares}


class Play(NamedTuple):
    card: str
    taken: frozenset

    @staticmethod
    def of(move):
        return Play(str(move.card), frozenset(map(str, move.taken)))

    @property
    def won(self):
        return self.taken | {self.card} if self.taken else frozenset()


class Brute(NamedTuple):
    rules: Rules
    scores: tuple
    table: frozenset
    piles: tuple
    surs: tuple
    last: int | None
    turn: int
    seat: int
    hand: frozenset

    @staticmethod
    def of(view):
        board = view.board
        table, hand, *piles = (
            frozenset(map(str, c)) for c in (board.table, view.hand, *board.piles)
        )
        state = board.sur_points, board.last_capturer, board.turn
        return Brute(board.rules, board.scores_before, table, tuple(piles), *state, view.seat, hand)

    @property
    def side(self):
        return self.seat % len(self.piles)

    @property
    def moving_side(self):
        return self.turn % len(self.piles)

    @property
    def unseen(self):
        return frozenset(oracle.DECK).difference(self.table, self.hand, *self.piles)

    @property
    def bonus_winners(self):
        return _bonus_winners(tuple(map(clubs, self.piles)))

    def plays(self, cards):
        return [
            Play(card, taken)
            for card in sorted(cards)
            for taken in _captures(card[0], self.table) or [frozenset()]
        ]

    def sur(self, play):
        if not play.taken or play.taken != self.table:
            return 0
        position = {
            "card": play.card,
            "table": " ".join(self.table),
            "last_deal": self.turn >= 48 - 4 * self.rules.players,
            "score_before": self.scores[self.moving_side],
        }
        return oracle.sur_under(self.rules, position)

    def sur_makers(self, cards):
        return {play.card for play in self.plays(cards) if self.sur(play)}

    def takers(self, is_wanted):
        return {play.card for play in self.plays(self.unseen) if is_wanted(play.taken)}

    def after(self, play):
        assert play in self.plays([play.card])
        side, earned = self.moving_side, self.sur(play)
        piles, surs = list(self.piles), list(self.surs)
        piles[side] |= play.won
        for other in range(len(surs)):
            if self.rules.surs_cancel and other != side:
                cancelled = min(earned, surs[other])
                surs[other], earned = surs[other] - cancelled, earned - cancelled
        surs[side] += earned
        return self._replace(
            table=self.table - play.taken if play.taken else self.table | {play.card},
            piles=tuple(piles),
            surs=tuple(surs),
            last=side if play.taken else self.last,
            turn=self.turn + 1,
            hand=self.hand - {play.card},
        )

    def final_piles(self):
        return [pile | self.table if self.last == n else pile for n, pile in enumerate(self.piles)]

    def next_plays(self):
        """In a two-player last deal."""
        return self.plays(self.hand if self.moving_side == self.side else self.unseen)

    @property
    def is_own_turn(self):
        return self.turn % self.rules.players == self.seat

    def can_come(self, is_it, within, is_alive=lambda state: True):
        """Whether any lie of the unseen cards leads to such a play within so many moves."""
        met = set()

        def search(state):
            if state.turn == min(self.turn + within, 48) or not is_alive(state):
                return False
            if (state.table, state.unseen, state.hand) in met:
                return False
            met.add((state.table, state.unseen, state.hand))
            unlike = {
                (card[0], card[1] == "C", card == "TD"): card for card in sorted(state.unseen)
            }
            plays = state.plays(state.hand if state.is_own_turn and state.hand else unlike.values())
            plays.sort(key=lambda play: -len(play.taken))
            return any(is_it(state, play) for play in plays) or any(
                search(state.after(play)) for play in plays
            )

        return search(self)


@cache
def outcome(state):
    """With best play in a two-player last deal: the margin, and whether the round is won."""
    if state.turn < 48:
        choose = max if state.moving_side == state.side else min
        return choose(outcome(state.after(play)) for play in state.next_plays())
    merits = [
        (points(pile) + 7 * (clubs(pile) >= 7) + surs, len(pile), surs, state.last == side)
        for side, (pile, surs) in enumerate(zip(state.final_piles(), state.surs, strict=True))
    ]
    own, theirs = merits[state.side], merits[1 - state.side]
    return own[0] - theirs[0], own > theirs


def margin(state):
    return outcome(state)[0]
