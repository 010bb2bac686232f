"""Persian that was typed in Latin letters, or on the wrong keyboard."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import LCSseq

# The Persian layouts differ in where they put پ.
_LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbn,\\mm"
_PERSIAN_KEYS = "ضصثقفغعهخحجچشسیبلاتنمکگظطزرذدوپئپ"
_LAYOUTS = str.maketrans(_LATIN_KEYS, _PERSIAN_KEYS), str.maketrans(_PERSIAN_KEYS, _LATIN_KEYS)
_CERTAIN = dict(
    zip(
        "kh sh ch gh zh oo ou ee aa b c d f g h i j k l m n p q r s t u v w x y z".split(),
        "خ ش چ ق ژ و و ی ا ب ک د ف گ ه ی ج ک ل م ن پ ق ر س ت و و و خ ی ز".split(),
        strict=True,
    )
)
#: Persian writes these vowels only when they are long, or at a word's end.
_OPTIONAL = {"a": "ا", "o": "و", "e": ""}
_SOUND = re.compile("|".join([*_CERTAIN, *_OPTIONAL]))


def on_other_layouts(text: str) -> list[str]:
    return [text.translate(layout) for layout in _LAYOUTS]


class Transliterator:
    def __init__(self, sounds: Iterable[str]) -> None:
        self._by_consonants: dict[str, list[str]] = defaultdict(list)
        for sound in sounds:
            if not sound.isascii():
                self._by_consonants[_consonants(sound)].append(sound)

    def readings(self, word: str) -> list[str]:
        """The Persian words that it may spell, those with more of its vowels first."""
        sounds = _SOUND.findall(re.sub(r"([^aeo])\1", r"\1", word))
        start = "ا" if word[0] in "aeiou" else ""
        least = "".join(_CERTAIN.get(sound, "") for sound in sounds)
        most = start + "".join(_CERTAIN.get(sound) or _OPTIONAL[sound] for sound in sounds)
        most += "ه" if word[-1] in "ae" else ""
        least = least if least.startswith(start) else start + least
        found = [
            sound
            for sound in self._by_consonants.get(_consonants(least), [])
            if _is_within(least, heard := re.sub("^ع", "ا", sound))
            and _is_within(heard.replace("ع", ""), most)
        ]
        return sorted(found, key=len, reverse=True)


def _consonants(word: str) -> str:
    return re.sub(r"[اویع]|ه$|(.)(?=\1)", "", word)


def _is_within(letters: str, word: str) -> bool:
    return LCSseq.similarity(letters, word) == len(letters)
