"""Two cards in a row that may be something else: دو شاه is a 2 and a king, or two kings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.rules.cards import Suit
from game.wording.reading import card_words as words
from game.wording.reading.card_tokens import Token, TokenKind, TypedCard, shape


class Doubt(NamedTuple):
    #: The places of the two tokens.
    first: int
    second: int
    #: What they may stand for together.
    cards: tuple[TypedCard, ...]


def doubts(tokens: list[Token]) -> Iterator[Doubt]:
    for run in re.finditer("cc+", shape(tokens)):
        row = tokens[run.start() : run.end()]
        for at in range(len(row) - 1):
            if (cards := _together(row, at)) is not None:
                yield Doubt(run.start() + at, run.start() + at + 1, cards)
    yield from _denials(tokens)


def is_counting(row: list[Token]) -> bool:
    """Read out one after another, as in دو سه هفت."""
    return len(row) > 2 and all(token.text in words.SPELT_NUMBERS for token in row)


def _together(row: list[Token], at: int) -> tuple[TypedCard, ...] | None:
    first, second = row[at : at + 2]
    card, is_alone = second.cards[0], len(row) == 2
    if second.text in words.ACE_OR_LONE and is_alone and first.text not in words.NUMBERS:
        return first.cards
    if first.text in words.ACE_OR_LONE and is_alone:
        return second.cards
    if first.text == "a":
        are_articles = all(token.text == "a" for token in row[::2]) and len(row) % 2 == 0
        return second.cards if are_articles and not re.match("a|.[cdhs]$", second.text) else None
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
                yield Doubt(before, at, ())
        elif at + 1 in places:
            yield Doubt(at, at + 1, ())
