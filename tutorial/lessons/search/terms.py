"""Text as search terms: one spelling for each word, and one word for each thing."""

import re
from collections.abc import Iterable, Iterator

from game.wording.reading.text import HALF_SPACE, normalise
from tutorial.lessons.search import vocabulary

# Letters that sound alike are what people mix up: صور, امتیاذ.
_SAME_SOUND = str.maketrans("آذضظصثطغحئؤ", "ازززسستقهیو")
_WORD = re.compile(r"[♣♦♥♠❤]|[0-9]+|[^\W0-9_]+")
_PREFIXES = {"ن": vocabulary.NOT, "نمی": vocabulary.NOT, "": "", "می": "", "ب": ""}
_VERB_PREFIX = re.compile(r"\b((?:بر)?ن?می) ")
_PLURAL = re.compile(r"(?<=\w\w)ها(ی|یی|یت|یش)?$")
_ENDINGS = """
    s ه و ی ا م ش ت رو ای ات مو شو یه اش ام ارو هارو ایی مون تون شون امون اتون اشون هامون هاشون
""".split()


def words(text: str) -> list[str]:
    return _WORD.findall(_VERB_PREFIX.sub(r"\1", normalise(text).replace(HALF_SPACE, " ")))


def by_sound(word: str) -> str:
    return word.translate(_SAME_SOUND)


def stems(word: str) -> Iterator[str]:
    """The word, then what is left without each ending that it may have."""
    yield word
    yield (singular := _PLURAL.sub("", word))
    yield from (singular.removesuffix(end) for end in _ENDINGS if len(singular) - len(end) > 1)


_INFINITIVES = {
    by_sound(prefix + stem + ending): by_sound(f"{denial} {verb}".strip())
    for verb, its_stems in vocabulary.VERBS.items()
    for stem in its_stems.split()
    for prefix, denial in _PREFIXES.items()
    for ending in ("", "م", "ی", "ه", "د", "یم", "ید", "ین", "ن", "ند")
    if len(prefix + stem + ending) > 2 or stem in ("زد", "شد")
}
_TERMS = {
    by_sound(other): by_sound(term)
    for term, others in vocabulary.SYNONYMS.items()
    for other in [term, *others.split("، ")]
}
_PHRASE = re.compile(rf"(?<!\S)({'|'.join(sorted(_TERMS, key=len, reverse=True))})(?!\S)")
_COMMON = set(by_sound(vocabulary.COMMON).split())
_SUBJECTS = set(by_sound(vocabulary.SUBJECTS).split())
#: Each listed word by its sound, with its spelling.
LISTED = {
    by_sound(word): word
    for word in words(" ".join([*vocabulary.SYNONYMS, *vocabulary.SYNONYMS.values()]))
    + vocabulary.COMMON.split()
}
#: Every word that needs no correcting, whether or not a lesson holds it.
KNOWN = {form: form for form in _INFINITIVES} | LISTED


def base(word: str) -> str:
    """A verb's infinitive, after a mark if it is denied, or a listed word without its ending."""
    word = by_sound(word)
    if word in _INFINITIVES and word not in LISTED:
        return _INFINITIVES[word]
    listed = (stem for stem in stems(word) if stem in LISTED)
    return next(
        (stem for stem in listed if stem == word or stem not in _COMMON or len(stem) > 3),
        _PLURAL.sub("", word),
    )


def terms(text: str) -> list[str]:
    found = _PHRASE.sub(lambda phrase: _TERMS[phrase[0]], " ".join(map(base, words(text)))).split()
    telling = [term for term in found if term not in _COMMON]
    return telling or [term for term in found if term == vocabulary.GAME]


def subjects(among: Iterable[str]) -> set[str]:
    return _SUBJECTS.intersection(among)
