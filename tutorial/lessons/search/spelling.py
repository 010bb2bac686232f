"""What was meant by a search: a likely slip is mended, and a doubtful one only offered."""

import re
from collections.abc import Iterable, Set
from itertools import chain
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from game.wording.reading.text import HALF_SPACE, normalise
from tutorial.lessons.search import vocabulary
from tutorial.lessons.search.latin import Transliterator, on_other_layouts
from tutorial.lessons.search.slips import slip
from tutorial.lessons.search.terms import (
    KNOWN,
    LISTED,
    base,
    by_sound,
    in_english,
    is_everyday,
    is_listed,
    singular,
    stems,
    terms,
    words,
)

#: How far a word is trusted, by how it was found.
_AS_TYPED, _BY_LATIN_LETTERS, _BY_LIKENESS, _UNKNOWN = 1.0, 0.7, 0.5, 0.0
#: From this length on, a slip seldom makes another real word.
_LONG = 6
_MAIN = {word.replace(HALF_SPACE, ""): word for word in vocabulary.MAIN.split()}


class Word(NamedTuple):
    typed: str
    #: What is searched for, and what the reader is told of it.
    meant: str
    shown: str
    trust: float
    #: What it may be a slip for, when that is not sure enough to search for.
    perhaps: str = ""


class MendedSearch(NamedTuple):
    meant: str
    #: Each of these is the search as the reader would write it, or empty.
    corrected: str
    suggested: str


class Speller:
    def __init__(self, known: Iterable[str], pairs: Set[str], language: str) -> None:
        """`pairs` are the terms that stand side by side in a question that has an answer."""
        used = {by_sound(_joined(word)): word for word in known}
        self._spellings = KNOWN | {word: word for word in _MAIN if word.isascii()} | used
        # Not every form that is made from a verb's stem is a word, so none is offered.
        self._sounds = list(LISTED | used)
        self._pairs = pairs
        self._is_persian = language == "fa"
        self._latin = Transliterator(self._spellings)

    def read(self, query: str) -> MendedSearch:
        text = typed = normalise(query)
        best = self._mended(words(typed))
        for other in [] if is_everyday(typed) else on_other_layouts(typed):
            # Another layout must need no mending, say something, and put no comma in a word.
            read = [self._known(word) or _unknown(word) for word in words(other)]
            is_telling = len(other) >= _LONG or any(map(_is_game_word, words(other)))
            is_whole = all(part.rstrip("?؟!.").isalnum() for part in other.split())
            if is_telling and is_whole and _trust(read) > max(_trust(best), 0.5):
                text, best = other, read
        corrected = _rewritten(text, {word.typed: word.shown for word in best})
        suggested = _rewritten(text, {word.typed: word.perhaps or word.shown for word in best})
        return MendedSearch(
            " ".join(word.meant for word in best),
            corrected if corrected != typed else "",
            suggested if suggested != corrected else "",
        )

    def _mended(self, typed: list[str]) -> list[Word]:
        read = [self._word(word, typed[:at], typed[at + 1 :]) for at, word in enumerate(typed)]
        in_persian = [
            word if word.trust > _BY_LIKENESS else self._in_persian(word.typed) or word
            for word in read
        ]
        # Persian words in Latin letters vouch for one another.
        is_latin = any(word.trust == _BY_LATIN_LETTERS for word in read) or (
            self._is_persian and sum(word.trust == _BY_LATIN_LETTERS for word in in_persian) > 1
        )
        return in_persian if is_latin else read

    def _word(self, word: str, before: list[str], after: list[str]) -> Word:
        if not (known := self._known(word)):
            return self._guessed(word, before, after)
        # The lessons hold «سود» too, so «سود چند امتیازه» is only asked about.
        near = _main_words_near(word) if is_everyday(word) else []
        fitting = (each for each in near if self._fits(before, each, after))
        return known._replace(perhaps=next(fitting, ""))

    def _known(self, word: str) -> Word | None:
        if word.isdigit() or len(word) == 1:
            return Word(word, word, word, _AS_TYPED)
        if is_everyday(word):
            is_used = self._spellings.get(by_sound(word)) == word
            return Word(word, word, word, _AS_TYPED) if is_used else None
        for stem in chain(stems(word), _english_forms(word)):
            if spelling := self._spellings.get(by_sound(stem)):
                meant = word if base(word) in KNOWN else spelling
                # «صور» is shown mended, but «اس» for «آس» is no mistake.
                is_misspelt = spelling in _MAIN and stem not in (spelling, "اس", "اخر")
                shown = word.replace(stem, spelling) if is_misspelt and not word.isascii() else word
                return Word(word, meant, shown, _AS_TYPED)
        return None

    def _guessed(self, word: str, before: list[str], after: list[str]) -> Word:
        main, is_real = _main_words_near(word), is_everyday(word)
        like = [] if is_real else self._like(word)
        close = main + [each for each in like if OSA.distance(word, _joined(each)) == 1]
        sure = next((each for each in close if self._fits(before, each, after)), None)
        if not is_real:
            sure = sure or next(iter(main), None) or _listed_word_near(word, like)
            persian = self._in_persian(word) if len(word) > 2 else None
            if persian and _speaks_for_itself(persian.meant) and (self._is_persian or not sure):
                return persian
            if persian and self._is_persian:
                like.append(persian.shown)
        if sure:
            return Word(word, sure, sure, _BY_LIKENESS)
        # Nearly any short word is a letter away from some word of the lessons.
        like = [each for each in like if len(word) >= _LONG or is_listed(each)]
        perhaps = next(iter(main + like), "")
        return Word(word, word, word, _BY_LIKENESS if is_real else _UNKNOWN, perhaps)

    def _like(self, word: str) -> list[str]:
        """The site's words that differ by a letter, or by two from a long word, likeliest first."""
        if len(word) < 4:
            return []
        most = 1 if len(word) <= _LONG else 2
        near = process.extract(by_sound(word), self._sounds, scorer=OSA.distance, score_cutoff=most)
        found = [self._spellings[sound] for sound, _distance, _number in near]
        return sorted(found, key=lambda each: not slip(word, each))

    def _fits(self, before: list[str], word: str, after: list[str]) -> bool:
        """Whether it makes, with a neighbour, part of a question that has an answer."""
        if not (own := terms(word)):
            return False
        pairs = [f"{term} {own[0]}" for term in terms(" ".join(before[-3:]))[-1:]]
        pairs += [f"{own[-1]} {term}" for term in terms(" ".join(after[:3]))[:1]]
        return not self._pairs.isdisjoint(pairs)

    def _in_persian(self, word: str) -> Word | None:
        if not word.isascii() or not (sounds := self._latin.readings(word)):
            return None
        meant = self._spellings[max(sounds, key=_is_game_word)]
        shown = meant if self._is_persian else in_english(meant) or word
        return Word(word, meant, shown, _BY_LATIN_LETTERS)


def _joined(word: str) -> str:
    return word.replace(HALF_SPACE, "")


def _unknown(word: str) -> Word:
    return Word(word, word, word, _UNKNOWN)


def _is_game_word(word: str) -> bool:
    return word in _MAIN or is_listed(word)


def _speaks_for_itself(persian: str) -> bool:
    """Whether Latin letters that spell it are unlikely to be an English word."""
    return persian in _MAIN or (len(persian) > 4 and is_listed(persian))


def _english_forms(word: str) -> list[str]:
    stem = re.sub(r"(?<=[a-z]{3})(ed|es|ing)$", "", word)
    return [stem, stem + "e", word + "s"] if len(word) > 4 and word.isascii() else []


def _main_words_near(word: str) -> list[str]:
    """The game's main words that it is one slip from, likeliest first."""
    # Without an ending, little is left of a short word to go by.
    forms = [word, singular(word), *(stem for stem in stems(word) if len(stem) >= _LONG - 1)]
    if any(map(is_everyday, forms[1:])) and not is_everyday(word):
        return []
    slips = [
        (how, spelling + word.removeprefix(stem))
        for stem in dict.fromkeys(forms)
        for main, spelling in _MAIN.items()
        if abs(len(main) - len(stem)) <= 1 and (how := slip(stem, main))
    ]
    return [spelling for _how, spelling in sorted(slips, key=lambda each: each[0])]


def _listed_word_near(word: str, like: list[str]) -> str | None:
    """The vocabulary's word that a long one is a slip for. Few people miss the first letter."""
    slips = (each for each in like if each[0] == word[0] and is_listed(each) and slip(word, each))
    return next(slips, None) if len(word) >= _LONG else None


def _trust(reading: list[Word]) -> float:
    """The share of its letters that are in known words."""
    letters = sum(len(word.typed) for word in reading)
    known = sum(len(word.typed) * word.trust for word in reading if len(word.typed) > 1)
    return known / max(letters, 1)


def _rewritten(text: str, changes: dict[str, str]) -> str:
    """The text with some words replaced, and its other words and punctuation as they were."""
    for typed, shown in changes.items():
        if typed != shown:
            letters = re.sub("^((?:بر)?ن?می)", rf"\1[ {HALF_SPACE}]?", typed)
            text = re.sub(rf"(?<![^\W\d_]){letters}(?![^\W\d_])", shown, text)
    return text
