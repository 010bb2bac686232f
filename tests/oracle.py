"""The rules again, by brute force on plain strings, sharing no code with the site."""

from functools import cmp_to_key
from itertools import combinations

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
        + surs * (5 * position["surs"] + 10 * position["jack_surs"])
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


def right_answers(kind, position):
    """Every right answer, as the values that its form would send."""
    table, card = position.get("table", "").split(), position.get("card")
    match kind:
        case "capture":
            return captures(card, table) or [["nothing"]]
        case "all-captures":
            return [[f"set {' '.join(taken)}" for taken in captures(card, table)]]
        case "sur":
            return [[str(sur(card, table))]]
        case "find-the-sur":
            return [[each] for each in position["hand"].split() if sur(each, table)]
        case "score":
            return [[str(score(position))]]
        case "clubs":
            return [[str(clubs_to(position["clubs"]))]]
        case "winner":
            return [places(ranking(position))]
    raise KeyError(kind)
