"""Typed text as a row of tokens, each a card or a word that bears on cards."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from game.rules.cards import Suit
from game.wording.reading import card_words as words
from game.wording.reading.text import HALF_SPACE, normalise

LONGEST_CHUNK = 200
_BREAK = re.compile(r"[\n\r,،٬٫，、﹐؛;；.:/\\|+&·•()\[\]{}<>←→«»\"'“”‘’`*!?؟…]")
# Unicode's playing cards put a knight between the jack and the queen.
_PICTURES = {
    first + offset: f" {rank}{suit} "
    for first, suit in zip(range(0x1F0A0, 0x1F0E0, 0x10), "♠♥♦♣", strict=True)
    for offset, rank in zip([*range(1, 12), 13, 14], "a23456789tjqk", strict=True)
}
#: What case and punctuation tell, put into words before they are lost.
_MARKS = {
    "\u20e3": " ",
    # Persian typists also use the tatweel as a dash.
    r"[-_~\u2010-\u2015−]|(?<=\d)\u0640+": " ",
    "\\bنُه": "۹",
    r"(?i)\b(i|we|it|t?here|that|table|board|floor|card)['’](s|ve|ll|m|re|d)\b": r"\1 is",
    # "5's" with no count before it is neither a number of fives nor the five of spades.
    r"(?i)(^|,\s*|\b(?:and|some|the) )(10|[2-9ajqk])['’]s\b": "\\1\\2\u02bcs",
    r"(?i)(?<=[a-z0-9])['’](?=s\b)": "",
    r"\ba (?=A\b)": "an ",
    r"(?<!TWO )(?<!THREE )(?<!FOUR )\b(10|[2-9AJQKT])S\b": r"\1♠",
    # Neither "K*2" nor "5, 6?, 7" is a plain list, so these become words that are not known.
    r"(?<=\w) ?\* ?(?=\w)|(?<=\w) ?\((?=\d\))": "×",
    r"(?<=\w) ?[?؟](?=\W{0,9}\w)": "⁇ ",
}
_NOTATION = re.compile(r"(?i)\b(10|[2-9tjqk])[cdhs♠]|\ba[cdh]\b")


class TypedCard(NamedTuple):
    rank: int
    suit: Suit | None = None


class TokenKind(StrEnum):
    """One letter each, so that a row of tokens can be matched by a regular expression."""

    CARD = "c"
    RANK = "r"
    SUIT = "s"
    PRETTY = "p"
    ENDING = "x"
    TIMES = "t"
    ARTICLE = "a"
    NOUN = "n"
    EMPTY = "e"
    JOINER = "&"
    BREAK = ","
    UNKNOWN = "u"


class Token(NamedTuple):
    kind: TokenKind
    text: str
    cards: tuple[TypedCard, ...] = ()
    #: Written as ♦10, and not as 10♦.
    suit_leads: bool = False


def shape(tokens: Sequence[Token]) -> str:
    return "".join(token.kind for token in tokens)


def spelt(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


class Vocabulary:
    """The words of one field."""

    def __init__(self, fillers: Sequence[str], endings: Sequence[str] = ()) -> None:
        #: These may be written with no space between them.
        self.parts = {
            word: kind
            for kind, listed in (
                (TokenKind.ENDING, [*words.ENDINGS, *endings]),
                (TokenKind.RANK, words.RANKS),
                (TokenKind.SUIT, words.SUITS),
                (TokenKind.PRETTY, words.PRETTY),
                (TokenKind.TIMES, words.TIMES),
                (TokenKind.ARTICLE, words.ARTICLES),
                (TokenKind.JOINER, words.JOINERS),
            )
            for word in listed
        }
        self.longest = max(map(len, self.parts))
        self.whole = (
            dict.fromkeys(fillers, TokenKind.JOINER)
            | dict.fromkeys(words.NOUNS, TokenKind.NOUN)
            | dict.fromkeys(words.EMPTY, TokenKind.EMPTY)
            | dict.fromkeys(words.LOOKALIKES, TokenKind.UNKNOWN)
        )

    def tokens(self, text: str) -> list[Token]:
        """Ranks and suits are paired into cards, so no token is a bare rank."""
        row = []
        for clause in _clauses(text):
            plain = [token for chunk in clause.split() for token in self._of_chunk(chunk)]
            row += [*_paired(plain), Token(TokenKind.BREAK, "")]
        return row

    def _of_chunk(self, chunk: str) -> list[Token]:
        word = chunk.replace(HALF_SPACE, "")
        if word in words.SKIPPED:
            return []
        if word in self.whole:
            return [Token(self.whole[word], chunk)]
        parts = self._parts(word) if len(word) <= LONGEST_CHUNK else []
        if not parts or _is_a_word_by_chance(parts):
            return [Token(TokenKind.UNKNOWN, chunk)]
        # Written as one, as in "5 ♠6", a rank and a suit belong to each other.
        if re.fullmatch("(rs)+|(sr)+", shape(parts)):
            return [card._replace(text=card.text.replace(" ", "")) for card in _paired(parts)]
        return parts

    def _parts(self, word: str) -> list[Token]:
        """The fewest known words that spell it. A run of digits is never split."""
        best: dict[int, list[str]] = {0: []}
        for end in range(1, len(word) + 1):
            if word[end - 1 : end + 1].isdigit() and end < len(word):
                continue
            starts = (at for at in range(max(0, end - self.longest), end) if at in best)
            if ways := [[*best[at], word[at:end]] for at in starts if word[at:end] in self.parts]:
                best[end] = min(ways, key=len)
        parts = [Token(self.parts[part], part) for part in best.get(len(word), [])]
        # یه is "a" before a card, and "is" when it closes one: خشتیه.
        if len(parts) > 1 and parts[-1].text in words.ENDINGS and parts[-2].kind in "rsx":
            parts[-1] = parts[-1]._replace(kind=TokenKind.ENDING)
        return parts


def _clauses(text: str) -> Iterator[str]:
    text = text.translate(_PICTURES)
    if not _NOTATION.search(text):
        # Outside "2h 4d as", it is آس in Latin letters and not the ace of spades.
        text = re.sub(r"(?<!two )(?<!three )(?<!four )(?<![234] )\b[Aa]s\b", "aas", text)
    for mark, meaning in _MARKS.items():
        text = re.sub(mark, meaning, text)
    for clause in _BREAK.split(text):
        plain = normalise(clause).replace(f"بی{HALF_SPACE}بی", "بیبی")
        for phrase, plainer in words.PARAPHRASES.items():
            plain = re.sub(phrase, plainer, plain)
        yield plain.replace("⁇", "?")


def _is_a_word_by_chance(parts: list[Token]) -> bool:
    """The word "task" spells ten, ace of spades and king; "kings" one card; دوده two and ten."""
    word = "".join(part.text for part in parts)
    if len(parts) < 2 or not word.isalpha():
        return False
    if not word.isascii():
        return bool(re.search("rr|^x|&x", shape(parts)))
    are_letters = {len(part.text) == 1 for part in parts if part.kind in "rs"}
    if re.fullmatch("(rs)+|(sr)+", shape(parts)):
        return len(are_letters) > 1
    return True in are_letters or not re.fullmatch("([ra]t)?r?x*[sp]?x*&?", shape(parts))


def _paired(tokens: list[Token]) -> Iterator[Token]:
    kinds, at = shape(tokens), 0
    suit_leads = False
    while at < len(tokens):
        if at == 0 or kinds[at - 1] in "&uc":
            suit_leads = kinds[at] == TokenKind.SUIT
        card = "sx*rx*|rx*(p|s(?!x*r))?x*" if suit_leads else "rx*(s?p|s)?x*"
        found = re.compile(card).match(kinds, at)
        end = found.end() if found else at + 1
        yield _card(tokens[at:end]) if found else tokens[at]
        at = end


def _card(tokens: list[Token]) -> Token:
    texts = {token.kind: token.text for token in tokens}
    rank, suit = words.RANKS[texts[TokenKind.RANK]], words.SUITS.get(texts.get(TokenKind.SUIT, ""))
    if TokenKind.PRETTY in texts:
        if rank not in words.PRETTY_SUITS or suit not in (None, words.PRETTY_SUITS[rank]):
            return Token(TokenKind.UNKNOWN, spelt(tokens))
        suit = words.PRETTY_SUITS[rank]
    suit_leads = tokens[0].kind is TokenKind.SUIT
    return Token(TokenKind.CARD, spelt(tokens), (TypedCard(rank, suit),), suit_leads)
