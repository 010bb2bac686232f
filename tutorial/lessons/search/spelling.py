"""What was meant by a search that is misspelt, in Latin letters, or on the wrong keyboard."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from game.wording.reading.text import normalise
from tutorial.lessons.search.terms import KNOWN, base, by_sound, stems, words

# The Persian layouts differ in where they put پ.
_LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbn,\\mm"
_PERSIAN_KEYS = "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدوپئپ"
_LAYOUTS = str.maketrans(_LATIN_KEYS, _PERSIAN_KEYS), str.maketrans(_PERSIAN_KEYS, _LATIN_KEYS)
_SOUNDS = dict(
    zip(
        "kh sh ch gh zh oo ou ee aa a b c d e f g h i j k l m n o p q r s t u v w x y z".split(),
        "خ,ش,چ,ق,ژ,و,و,ی,ا,ا,ب,ک,د,,ف,گ,ه,ی,ج,ک,ل,م,ن,و,پ,ق,ر,س,ت,و,و,و,خ,ی,ز".split(","),
        strict=True,
    )
)
_SOUND = re.compile("|".join(_SOUNDS))
#: How far a word is trusted, by how it was found.
_AS_TYPED, _BY_LATIN_LETTERS, _BY_LIKENESS = 1.0, 0.7, 0.5


class Word(NamedTuple):
    typed: str
    meant: str
    trust: float


class Speller:
    def __init__(self, known: Iterable[str]) -> None:
        self.spellings = KNOWN | {by_sound(word): word for word in known}
        self.by_consonants: dict[str, list[str]] = defaultdict(list)
        for word in self.spellings:
            if not word.isascii():
                self.by_consonants[_consonants(word)].append(word)

    def read(self, query: str) -> tuple[str, bool]:
        """The search in words that are known, and whether that took any correcting."""
        typed = normalise(query)
        readings = [
            [self._word(word) for word in words(text)]
            for text in (typed, *(typed.translate(layout) for layout in _LAYOUTS))
        ]
        best = max(readings, key=lambda reading: _trust(reading, reading is readings[0]))
        is_corrected = best is not readings[0] or any(0 < word.trust < _AS_TYPED for word in best)
        return " ".join(word.meant for word in best), is_corrected

    def _word(self, word: str) -> Word:
        sound = by_sound(word)
        if word.isdigit() or base(word) in KNOWN:
            return Word(word, word, _AS_TYPED)
        if stem := next((stem for stem in stems(sound) if stem in self.spellings), None):
            return Word(word, self.spellings[stem], _AS_TYPED)
        slips = 0 if len(word) < 4 else 1 if len(word) < 7 else 2
        like = process.extractOne(
            sound, self.spellings.keys(), scorer=OSA.distance, score_cutoff=slips
        )
        persian = self._in_persian(word) if word.isascii() else None
        if persian and not (like and len(_consonants(persian)) < 4 and len(word) > 5):
            return Word(word, self.spellings[persian], _BY_LATIN_LETTERS)
        return Word(word, self.spellings[like[0]], _BY_LIKENESS) if like else Word(word, word, 0)

    def _in_persian(self, word: str) -> str | None:
        """Latin letters show the consonants, and leave each vowel long or short."""
        guess = _SOUND.sub(lambda sound: _SOUNDS[sound[0]], re.sub("e$", "h", word))
        alike = self.by_consonants.get(_consonants(guess), [])
        found = process.extractOne(guess, alike, scorer=OSA.distance, score_cutoff=len(guess) // 2)
        return found[0] if found else None


def _consonants(word: str) -> str:
    return re.sub(r"[اویع]|ه$|(.)(?=\1)", "", word)


def _trust(reading: list[Word], is_as_typed: bool) -> float:
    """The share of its letters that are in known words. Another layout must need no correcting."""
    least = 0 if is_as_typed else _AS_TYPED
    known = (word for word in reading if len(word.typed) > 1 and word.trust >= least)
    letters = sum(len(word.typed) for word in reading)
    share = sum(len(word.typed) * word.trust for word in known) / max(letters, 1)
    return share if is_as_typed or share > 0.5 else 0
