"""Cards as people type or paste them. What cannot be read is handed back, never guessed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from django.utils.translation import gettext as _

from game.rules.cards import Card, Suit
from game.wording.names import card_name, rank_name
from game.wording.reading import card_words as words
from game.wording.reading.card_articles import (
    has_chosen_capital,
    names_only_a_suit,
    with_articles,
    with_shorthand_aces,
)
from game.wording.reading.card_doubts import Doubt, doubts
from game.wording.reading.card_tokens import Token, TokenKind, TypedCard, Vocabulary, shape, spelt

__all__ = ["Reading", "TypedCard", "read_cards", "read_played_card", "write_cards"]

#: Each doubles the readings. With more, the doubtful words are handed back.
MOST_DOUBTS = 3
_TABLE = Vocabulary(words.TABLE_FILLERS)
_PLAYED = Vocabulary(words.PLAYED_FILLERS, words.PLAYED_ENDINGS)
_COUNTED = re.compile(
    r"(?P<total>[ca]t?n(?!c)|ct?n)|(?P<before>at?n?c|ctc)|(?P<after>c(ct|at?)(?![tnc]))|."
)


@dataclass(frozen=True)
class Reading:
    #: Every way to take the text, word for word first. With more than one, ask which was meant.
    possible: list[list[TypedCard]]
    unreadable: list[str]

    @property
    def cards(self) -> list[TypedCard]:
        return self.possible[0]


def read_cards(text: str) -> Reading:
    """The cards on a table, which may be empty."""
    return _read(with_shorthand_aces(text), _TABLE)


def read_played_card(text: str) -> Reading:
    """One card is wanted, so a reading that names just one wins."""
    reading = _read(text, _PLAYED)
    single = [cards for cards in reading.possible if len(cards) == 1]
    return replace(reading, possible=single or reading.possible)


def write_cards(cards: Iterable[TypedCard]) -> str:
    """Text whose only reading is these cards."""
    names = (rank_name(r) if suit is None else card_name(Card(r, suit)) for r, suit in cards)
    return _(", ").join(names)


def _read(text: str, vocabulary: Vocabulary) -> Reading:
    tokens = with_articles(vocabulary.tokens(text), has_capital=has_chosen_capital(text))
    tokens = _with_shared_ranks(list(_with_counts(tokens)))
    named = sum(len(token.cards) for token in tokens)
    unreadable = [
        each.text for at, each in enumerate(tokens) if not _is_understood(tokens, at, named)
    ]
    if not (named or unreadable or TokenKind.EMPTY in shape(tokens)):
        unreadable = [token.text for token in tokens if token.text]
    found = list(doubts(tokens))
    if len(found) > MOST_DOUBTS:
        unreadable += [spelt([tokens[at] for at in doubt.places]) for doubt in found]
        found = []
    possible = dict.fromkeys(_readings(tokens, found))
    return Reading([list(cards) for cards in possible], unreadable)


def _with_counts(tokens: list[Token]) -> Iterator[Token]:
    """Joins a count to its card, on either side. A total, as in سه تا کارت, stays one noun."""
    for found in _COUNTED.finditer(shape(tokens)):
        phrase = tokens[found.start() : found.end()]
        if found["total"]:
            yield Token(TokenKind.NOUN, spelt(phrase))
        elif found.lastgroup:
            counter, card = (phrase[0], phrase[-1]) if found["before"] else (phrase[1], phrase[0])
            count = _count(counter.text)
            if 1 <= count <= len(Suit):
                yield Token(TokenKind.CARD, spelt(phrase), card.cards * count)
            else:
                yield Token(TokenKind.UNKNOWN, spelt(phrase))
        else:
            yield phrase[0]


def _count(word: str) -> int:
    return 1 if word in (*words.ARTICLES, "a") else words.NUMBERS.get(word, 0)


def _with_shared_ranks(tokens: list[Token]) -> list[Token]:
    """شاه دل و پیک is two kings. In «دل شاه، پیک» the last suit still waits for its rank."""
    tokens = tokens.copy()
    for found in re.finditer("(?<=[cs][&,])s(?=[&,])", shape(tokens)):
        before, suit = tokens[found.start() - 2], tokens[found.start()].text
        if len(before.cards) == 1 and before.cards[0].suit is not None and not before.suit_leads:
            card = TypedCard(before.cards[0].rank, words.SUITS[suit])
            tokens[found.start()] = Token(TokenKind.CARD, suit, (card,))
    return tokens


def _is_understood(tokens: list[Token], at: int, named: int) -> bool:
    """The word "empty" must agree with the cards named, and "three cards" must introduce them."""
    token = tokens[at]
    if token.kind is TokenKind.EMPTY:
        return named == 0
    if token.kind is TokenKind.NOUN:
        total, _space, noun = token.text.partition(" ")
        following = sum(len(each.cards) for each in tokens[at:])
        if not noun:
            return following > 0 or named == 0
        return _count(total) == following == named > 0 and tokens[at + 1].text not in words.JOINERS
    if token.kind is TokenKind.CARD:
        return not names_only_a_suit(tokens, at)
    return token.kind in (TokenKind.JOINER, TokenKind.BREAK)


def _readings(tokens: list[Token], found: list[Doubt]) -> Iterator[tuple[TypedCard, ...]]:
    for size in range(len(found) + 1):
        for chosen in combinations(found, size):
            instead: dict[int, tuple[TypedCard, ...]] = {}
            for doubt in chosen:
                instead |= dict.fromkeys(doubt.places, ()) | {doubt.places[0]: doubt.cards}
            if len(instead) == sum(len(doubt.places) for doubt in chosen):
                yield tuple(
                    card for at, token in enumerate(tokens) for card in instead.get(at, token.cards)
                )
