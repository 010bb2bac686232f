"""Cards as people type or paste them. What cannot be read is handed back, never guessed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from game.language import card_words as words
from game.language.reading import HALF_SPACE, normalise
from game.rules.cards import Suit

LONGEST_CHUNK = 200
_BREAK = re.compile(r"[\n\r,،٬٫，、﹐؛;；.:/\\|+&·•()\[\]{}<>←→«»\"'“”‘’`*!?؟…]")
# Persian typists also use the tatweel as a dash.
_SPACE = re.compile(r"[-_~\u2010-\u2015−]|(?<=\d)\u0640+")
_KNOWN = {
    *words.RANK_WORDS,
    *words.SUIT_WORDS,
    *words.AFTER_A_RANK,
    *words.PRETTY_WORDS,
    *words.JOINERS,
    words.COUNT_WORD,
    words.ARTICLE,
}
_LONGEST_WORD = max(map(len, _KNOWN))
# Unicode's playing cards put a knight between the jack and the queen.
_PICTURES = {
    first + offset: f" {rank}{suit} "
    for first, suit in zip(range(0x1F0A0, 0x1F0E0, 0x10), "shdc", strict=True)
    for offset, rank in zip([*range(1, 12), 13, 14], "a23456789tjqk", strict=True)
}
_KEYCAP = 0x20E3


class TypedCard(NamedTuple):
    rank: int
    suit: Suit | None = None


@dataclass
class Reading:
    cards: list[TypedCard] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)


def read_cards(text: str) -> Reading:
    reading = Reading()
    text = text.translate(_PICTURES | {_KEYCAP: " "})
    for part in _BREAK.split(text):
        plain = normalise(_SPACE.sub(" ", part))
        for phrase, plainer in words.PARAPHRASES.items():
            plain = re.sub(phrase, plainer, plain)
        run: list[str] = []
        for chunk in plain.split():
            tokens = _tokens(chunk.replace(HALF_SPACE, "")) if len(chunk) <= LONGEST_CHUNK else None
            if tokens is None or _is_a_word_by_chance(tokens):
                _read_run(run, reading)
                reading.unreadable.append(chunk)
                run = []
            elif _is_whole_cards(tokens):
                # Written as one, as in "5 ♠6", a rank and a suit belong to each other.
                run += [words.JOINERS[0], *tokens, words.JOINERS[0]]
            else:
                run += tokens
        _read_run(run, reading)
    return reading


@lru_cache(maxsize=1024)
def _tokens(chunk: str) -> tuple[str, ...] | None:
    """The fewest known words that spell the chunk. A run of digits is never split."""
    best: dict[int, tuple[str, ...]] = {0: ()}
    for end in range(1, len(chunk) + 1):
        if chunk[end - 1 : end + 1].isdigit() and end < len(chunk):
            continue
        starts = range(max(0, end - _LONGEST_WORD), end)
        ways = [
            (*best[at], chunk[at:end]) for at in starts if at in best and chunk[at:end] in _KNOWN
        ]
        if ways:
            best[end] = min(ways, key=len)
    return best.get(len(chunk))


def _is_rank(token: str) -> bool:
    return token in words.RANK_WORDS


def _is_suit(token: str) -> bool:
    return token in words.SUIT_WORDS


def _shape(tokens: tuple[str, ...]) -> str:
    return "".join("r" if _is_rank(t) else "s" if _is_suit(t) else "-" for t in tokens)


def _is_whole_cards(tokens: tuple[str, ...]) -> bool:
    return re.fullmatch("(rs)+|(sr)+", _shape(tokens)) is not None


def _is_a_word_by_chance(tokens: tuple[str, ...]) -> bool:
    """The word "task" spells ten, ace of spades and king; "kings" one card; دوده two and ten."""
    word = "".join(tokens)
    if len(tokens) < 2 or not word.isalpha():
        return False
    if _is_whole_cards(tokens):
        return word.isascii() and len({len(token) == 1 for token in tokens}) > 1
    return word.isascii() or "rr" in _shape(tokens)


def _read_run(tokens: list[str], reading: Reading) -> None:
    for phrase in _phrases(tokens):
        suit_leads = _is_suit(phrase[0])
        while phrase:
            used, cards = _next_cards(phrase, suit_leads)
            reading.cards += cards
            if not cards:
                reading.unreadable.append(" ".join(phrase[:used]))
            phrase = phrase[used:]


def _phrases(tokens: list[str]) -> Iterator[list[str]]:
    phrase: list[str] = []
    for token in [*tokens, words.JOINERS[0]]:
        if token in words.JOINERS:
            if phrase:
                yield phrase
            phrase = []
        elif not (token in words.AFTER_A_RANK and phrase and _is_rank(phrase[-1])):
            phrase.append(token)


def _next_cards(phrase: list[str], suit_leads: bool) -> tuple[int, list[TypedCard]]:
    """How many words the phrase's first card takes, and that card; none if they name no card."""
    first, second, third = [*phrase, "", ""][:3]
    if _is_suit(first) and _is_rank(second) and suit_leads:
        return 2, [TypedCard(words.RANK_WORDS[second], words.SUIT_WORDS[first])]
    if first == words.ARTICLE and _is_rank(second):
        used, cards = _next_cards(phrase[1:], suit_leads)
        return 1 + used, cards
    if not _is_rank(first):
        return 1, []
    rank = words.RANK_WORDS[first]
    if second == words.COUNT_WORD and _is_rank(third) and rank <= len(Suit):
        used, cards = _next_cards(phrase[2:], suit_leads)
        return 2 + used, cards * rank
    if second == words.COUNT_WORD:
        return min(3, len(phrase)), []
    if second in words.PRETTY_WORDS:
        return 2, [TypedCard(rank, words.PRETTY_SUITS[rank])] if rank in words.PRETTY_SUITS else []
    if _is_suit(second) and not (suit_leads and _is_rank(third)):
        return 2, [TypedCard(rank, words.SUIT_WORDS[second])]
    return 1, [TypedCard(rank)]
