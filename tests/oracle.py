"""The rules again, by brute force on plain strings, sharing no code with the site."""

from functools import cache, cmp_to_key
from itertools import combinations

DECK = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
VALUE = {rank: value for value, rank in enumerate("A23456789T", 1)}


def subsets(cards):
    return [list(each) for size in range(len(cards) + 1) for each in combinations(cards, size)]


def captures(card, table):
    if card[0] == "J":
        prey = [each for each in table if each[0] not in "QK"]
        return [prey] if prey else []
    if card[0] in "QK":
        return [[each] for each in table if each[0] == card[0]]
    numbers = [each for each in table if each[0] in VALUE]
    return [each for each in subsets(numbers) if sum(VALUE[c[0]] for c in [card, *each]) == 11]


def sur(card, table):
    if not any(len(taken) == len(table) for taken in captures(card, table)):
        return 0
    if card[0] != "J":
        return 5
    return 10 if [each[0] for each in table] == ["J"] else 0


def clubs_to(counts):
    most = [side for side, count in enumerate(counts) if count == max(counts)]
    fewest = [side for side, count in enumerate(counts) if count == min(counts)]
    return most[0] if len(most) == 1 else fewest[0] if len(fewest) == 1 else None


def score(position, ten=3, two=2, ace=1, jack=1, surs=1, bonus=None):
    pile = position["pile"].split()
    bonus = clubs_to(position["clubs"]) == 0 if bonus is None else bonus
    return (
        7 * bonus
        + ten * ("TD" in pile)
        + two * ("2C" in pile)
        + sum(ace * (card[0] == "A") + jack * (card[0] == "J") for card in pile)
        + surs
        * max(0, 5 * (position["surs"] - position["their_surs"]) + 10 * position["jack_surs"])
    )


def ranking(position, order=("totals", "cards", "sur_points")):
    def compare(one, other):
        for figure in order:
            if gap := position[figure][other] - position[figure][one]:
                return gap
        if position["last_capturer"] in (one, other):
            return -1 if position["last_capturer"] == one else 1
        return one - other

    return sorted(range(len(position["totals"])), key=cmp_to_key(compare))


def places(sides):
    return [f"{side}:{place}" for place, side in enumerate(sides)]


def sur_under(rules, position):
    earned = sur(position["card"], position["table"].split())
    is_denied = (
        (position["last_deal"] and not rules.last_deal_sur)
        or position["score_before"] >= (rules.sur_limit or 999)
        or (earned == 10 and not rules.jack_sur)
    )
    return 0 if is_denied else earned


def safest_discards(position):
    table, hand = position["table"].split(), position["hand"].split()
    unseen = set(DECK) - {*table, *hand, *position["gone"].split()}
    risks = {card: sum(bool(sur(each, [*table, card])) for each in unseen) for card in hand}
    return [card for card in hand if risks[card] == min(risks.values())]


class LastDeal:
    """Plain minimax over every line of a two-player last deal, under the basic rules."""

    def __init__(self, position):
        self.seat = len(position["moves"]) % 2
        state = (
            frozenset(position["opening"].split()),
            (frozenset(), frozenset()),
            (0, 0),
            None,
            0,
        )
        for move in position["moves"]:
            state = self.after(state, move)
        self.margin = cache(self._margin)
        self.start, self.hand = state, set(position["hand"].split())

    @staticmethod
    def after(state, move):
        table, piles, surs, last, turn = state
        card, *taken = move.replace(":", "+").split("+")
        if not taken:
            return table | {card}, piles, surs, last, turn + 1
        piles, surs, seat = list(piles), list(surs), turn % 2
        piles[seat] |= {card, *taken}
        surs[seat] += sur(card, list(table)) if len(taken) == len(table) else 0
        return table - set(taken), tuple(piles), tuple(surs), seat, turn + 1

    def moves(self, state):
        table, piles, _, _, turn = state
        unplayed = set(DECK) - table - piles[0] - piles[1]
        for card in sorted(unplayed & self.hand if turn % 2 == self.seat else unplayed - self.hand):
            options = captures(card, sorted(table, key=DECK.index))
            yield from [f"{card}:{'+'.join(taken)}" for taken in options] or [card]

    def _margin(self, state):
        table, piles, surs, last, turn = state
        if turn < 48:
            choose = max if turn % 2 == self.seat else min
            return choose(self.margin(self.after(state, move)) for move in self.moves(state))
        own = piles[self.seat] | (table if last == self.seat else set())
        counted = {"pile": " ".join(own), "surs": 0, "their_surs": 0, "jack_surs": 0}
        base = score(counted, bonus=sum(card[1] == "C" for card in own) >= 7)
        return 2 * base - 20 + surs[self.seat] - surs[1 - self.seat]

    def best(self, state):
        goal = self.margin(state)
        return [move for move in self.moves(state) if self.margin(self.after(state, move)) == goal]

    def best_answer(self):
        """A best line up to the learner's last move, then that move as tapped cards."""
        state, line = self.start, []
        while state[-1] < 46:
            line.append(self.best(state)[0])
            state = self.after(state, line[-1])
        if len(line) % 2:
            line.append(self.best(state)[0])
            state = self.after(state, line[-1])
        return [
            *(f"played {move}" for move in line),
            *self.best(state)[0].replace(":", "+").split("+"),
        ]


def right_answers(kind, position, rules=None):
    """Every right answer, as the values that its form would send."""
    table, card = position.get("table", "").split(), position.get("card")
    match kind:
        case "capture":
            return captures(card, table) or [["nothing"]]
        case "all-captures":
            return [[f"set {' '.join(taken)}" for taken in captures(card, table)]]
        case "sur":
            return [[str(sur_under(rules, position) if rules else sur(card, table))]]
        case "safe-discard":
            return [[each] for each in safest_discards(position)]
        case "best-move":
            return [LastDeal(position).best_answer()]
        case "find-the-sur":
            return [[each] for each in position["hand"].split() if sur(each, table)]
        case "score":
            return [[str(score(position))]]
        case "clubs":
            return [[str(clubs_to(position["clubs"]))]]
        case "winner":
            return [places(ranking(position))]
    raise KeyError(kind)
