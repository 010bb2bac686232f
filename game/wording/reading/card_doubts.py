"""Two cards in a row that may be something else: دو شاه is a 2 and a king, or two kings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.rules.cards import Suit
from game.wording.reading import card_words as words
from game.wording.reading.card_tokens import Token, TokenKind, TypedCard, shape


class Doubt(NamedTuple):
    #: Where the tokens stand.
    places: tuple[int, ...]
    #: What they may stand for together.
    cards: tuple[TypedCard, ...]


def doubts(tokens: list[Token]) -> Iterator[Doubt]:
    named = shape(tokens).count(TokenKind.CARD)
    for run in re.finditer("cc+", shape(tokens)):
        row = tokens[run.start() : run.end()]
        # Where commas part the other cards, "1 5" may be one five.
        is_one_of = len(row) == 2 < named and row[0].text == "1" and len(row[1].cards) == 1
        if is_one_of or _has_an_article_each(row):
            yield Doubt(tuple(range(*run.span())), tuple(each.cards[0] for each in row[1::2]))
            continue
        for at in range(len(row) - 1):
            if (cards := _together(row, at)) is not None:
                yield Doubt((run.start() + at, run.start() + at + 1), cards)
    yield from _denials(tokens)


def is_counting(row: list[Token]) -> bool:
    """Read out one after another, as in دو سه هفت."""
    return len(row) > 2 and all(token.text in words.SPELT_NUMBERS for token in row)


def _has_an_article_each(row: list[Token]) -> bool:
    """In "a 5 a 6 a 9" they are all articles or all aces."""
    word, cards = row[0].text, row[1::2]
    is_paired = len(row) % 2 == 0 and all(token.text == word for token in row[::2])
    are_single = all(len(token.cards) == 1 and token.text != word for token in cards)
    return word in words.ACE_OR_ARTICLE and is_paired and are_single


def _together(row: list[Token], at: int) -> tuple[TypedCard, ...] | None:
    first, second = row[at : at + 2]
    card, is_alone = second.cards[0], len(row) == 2
    if second.text in words.ACE_OR_LONE and is_alone and first.text not in words.NUMBERS:
        return first.cards
    *before, last = first.text.split()
    if last in words.ACE_OR_LONE and is_alone and len(first.cards) == 1:
        return second.cards
    # "A diamond 10".
    if before and before[0] in words.ACE_OR_ARTICLE and len(before) == 1 and last in words.SUITS:
        is_bare = second.text in words.RANKS
        return (card._replace(suit=words.SUITS[last]),) if is_bare else None
    if first.text == "a":
        return second.cards if second.text != "a" and len(second.cards) == 1 else None
    count = words.NUMBERS.get(first.text, 0)
    if not 1 <= count <= len(Suit) or len(second.cards) > 1:
        return None
    if count > 1 and is_alone and re.fullmatch("(10|.)s", second.text):
        return (TypedCard(card.rank),) * count
    if count > 1 and (card.suit is not None or is_counting(row)):
        return None
    is_notation = re.fullmatch("(10|[0-9atjqk])[cdhs♣♦♥♠]?", second.text)
    if first.text.isdigit() and (is_notation or (at and row[at - 1].text.isdigit())):
        return None
    return (card,) * count


def _denials(tokens: list[Token]) -> Iterator[Doubt]:
    """نه takes back the card before it in «۵ نه ۶», and denies the one after it in «نه شاه»."""
    places = [at for at, token in enumerate(tokens) if token.kind is TokenKind.CARD]
    for number, at in enumerate(places):
        if tokens[at].text != words.NINE_OR_NO:
            continue
        before = places[number - 1] if number else None
        if before is not None and TokenKind.JOINER not in shape(tokens[before:at]):
            is_listed = before < at - 1 or tokens[before].text in words.SPELT_NUMBERS
            if at != places[-1] or not is_listed:
                yield Doubt((before, at), ())
        elif at + 1 in places:
            yield Doubt((at, at + 1), ())
