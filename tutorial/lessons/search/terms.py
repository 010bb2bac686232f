"""Text as search terms: one spelling for each word, and one word for each thing."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from game.wording.reading.text import HALF_SPACE, normalise
from tutorial.lessons.search import vocabulary
from tutorial.lessons.search.everyday import EVERYDAY, FALSE_ENDINGS

# Letters that sound alike are what people mix up: صور, امتیاذ.
_SAME_SOUND = str.maketrans("آذضظصثطغحئؤ", "ازززسستقهیو")
_WORD = re.compile(r"[♣♦♥♠❤]|[0-9]+|[^\W0-9_]+")
_PREFIXES = {"ن": vocabulary.NOT, "نمی": vocabulary.NOT, "": "", "می": "", "ب": ""}
_VERB_PREFIX = re.compile(r"\b((?:بر)?ن?می) ")
_PLURAL = re.compile(r"(?<=\w\w)ها(ی|یی|یت|یش)?$")
_SUIT_OF_A_NAMED_CARD = re.compile(r"\b(اس|سرباز|بیبی|شاه) (?:of )?(?:خاج|خشت|دل|پیک)\b")
# A bare «۶ خاج» or "6 clubs" is as often a count, unless its points are asked for.
_PLAIN_CARD = re.compile(
    r"\b(?:[2-9] (?:(?:لو|لوی|of) )?(?:خشت|دل|پیک)|(?:[3-9]|10) (?:لو|لوی|of) خاج"
    r"|(?:[3-9]|10) خاج(?= چند امتیاز))\b"
)
_ENDINGS = """
    s ه و ی ا م ش ت رو ای ات مو شو یه اش ام ارو هارو ایی مون تون شون امون اتون اشون هامون هاشون
    امو اتو اشو
""".split()


def words(text: str) -> list[str]:
    return _WORD.findall(_VERB_PREFIX.sub(r"\1", normalise(text).replace(HALF_SPACE, " ")))


def spellings(text: str) -> list[str]:
    """Its words, and again with their half-spaces those that have any."""
    return words(text) + re.findall(rf"\w+(?:{HALF_SPACE}\w+)+", normalise(text))


def by_sound(word: str) -> str:
    sound = word.translate(_SAME_SOUND)
    # Most words are unchanged, and thousands are kept beside their sound: one string serves both.
    return word if sound == word else sound


def stems(word: str) -> Iterator[str]:
    """The word, then what is left without each ending that it may have."""
    yield word
    yield (one := _PLURAL.sub("", word))
    yield from (one.removesuffix(end) for end in _ENDINGS if len(one) - len(end) > 1)


def _verb_forms() -> Iterator[tuple[str, str]]:
    """Each as it is spelled, with its infinitive."""
    for verb, its_stems in vocabulary.VERBS.items():
        for stem, (prefix, denial) in product(its_stems.split(), _PREFIXES.items()):
            infinitive = by_sound(f"{denial} {verb}".strip())
            for ending in ("", "م", "ی", "ه", "د", "یم", "ید", "ین", "ن", "ند"):
                # Of the bare stems only a past one is a word: «سوخت» is, and «سوز» is a slip.
                if prefix or ending or stem.endswith(("د", "ت", "دار")):
                    yield prefix + stem + ending, infinitive


_FORMS = dict(_verb_forms())
_INFINITIVES = {by_sound(form): infinitive for form, infinitive in _FORMS.items()}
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
KNOWN = {by_sound(form): form for form in _FORMS} | LISTED


def singular(word: str) -> str:
    return re.sub(r"(?<=\w{3})(s|ها|های)$", "", word)


def is_everyday(word: str) -> bool:
    """A real word that only looks like one of the game's, or its plural."""
    return word in EVERYDAY or singular(word) in EVERYDAY


def is_listed(word: str) -> bool:
    """Whether the vocabulary names it as a thing that may be sought."""
    sound = by_sound(word if by_sound(word) in LISTED else singular(word))
    return sound in LISTED and (sound not in _COMMON or sound == vocabulary.GAME)


def in_english(word: str) -> str | None:
    """The first English word that the vocabulary has for the same thing."""
    term = _TERMS.get(base(word))
    return next((other for other, its in _TERMS.items() if its == term and other.isascii()), None)


def base(word: str) -> str:
    """A verb's infinitive, after a mark if it is denied, or a listed word without its ending."""
    if word.startswith(FALSE_ENDINGS):
        for stem in stems(word):
            if stem in FALSE_ENDINGS:
                return stem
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
    if "امتیاز" in found:
        # Only two cards score by their suit, so another's would lead to the wrong answer.
        by_rank = _SUIT_OF_A_NAMED_CARD.sub(r"\1", " ".join(found))
        found = _PLAIN_CARD.sub(vocabulary.PLAIN_CARD, by_rank).split()
    telling = [term for term in found if term not in _COMMON]
    return telling or [term for term in found if term == vocabulary.GAME]


def subjects(among: Iterable[str]) -> set[str]:
    return _SUBJECTS.intersection(among)
