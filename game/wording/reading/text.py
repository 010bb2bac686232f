"""The one normaliser for everything that people type."""

import re
import unicodedata

HALF_SPACE = "\u200c"
#: Far more than any name, number or password. Spelling a whole request's worth takes a second.
LONGEST_ENTRY = 2000

_SAME_LETTER = str.maketrans("يىكۀةأإ۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "ییکههاا01234567890123456789")
# NFKC over the whole text would read a superscript ² as 2.
_PRESENTATION_FORMS = re.compile("[\ufb50-\ufdff\ufe70-\ufefc\uff01-\uff5e]")
_DECORATION = re.compile("[\u0640\u064b-\u065f\u0670\ufe0e\ufe0f]")
_LOOSE_HALF_SPACE = re.compile(rf"(?<![^\W\d]){HALF_SPACE}|{HALF_SPACE}(?![^\W\d])")

_UNITS = (
    "صفر یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده شانزده هفده هجده نوزده"
)
_TENS = "بیست سی چهل پنجاه شصت هفتاد هشتاد نود"
NUMBER_WORDS = (
    {word: number for number, word in enumerate(_UNITS.split())}
    | {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
    | {"شیش": 6, "پونزده": 15, "شونزده": 16, "هیفده": 17, "هیجده": 18, "هیچ": 0}
)
_IN_TWO_WORDS = re.compile(rf"({_TENS.replace(' ', '|')}) ?و ?(\w+)")
_UNIT_OF_SCORE = re.compile(r" ?(تا)? ?(امتیاز|points?)?\.?$")


def standard_spelling(text: str) -> str:
    """Persian letters, ASCII digits and single spaces, with nothing invisible."""
    text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), text)
    text = _DECORATION.sub("", unicodedata.normalize("NFC", text)).translate(_SAME_LETTER)
    text = "".join(
        letter for letter in text if letter == HALF_SPACE or unicodedata.category(letter) != "Cf"
    )
    text = _LOOSE_HALF_SPACE.sub("", re.sub(f"{HALF_SPACE}+", HALF_SPACE, text))
    return " ".join(text.split())


def normalise(text: str) -> str:
    return standard_spelling(text).casefold()


def spaceless_key(text: str) -> str:
    """A key under which a word is the same with a space, a half-space or neither."""
    return normalise(text).replace(HALF_SPACE, "").replace(" ", "")


def read_number(text: str) -> int | None:
    """A whole number of up to three digits, in digits or Persian words."""
    if len(text) > LONGEST_ENTRY:
        return None
    text = _UNIT_OF_SCORE.sub("", normalise(text).replace(HALF_SPACE, " "), count=1)
    if re.fullmatch("[0-9]{1,3}", text):
        return int(text)
    if (parts := _IN_TWO_WORDS.fullmatch(text)) and 0 < NUMBER_WORDS.get(parts[2], 0) < 10:
        return NUMBER_WORDS[parts[1]] + NUMBER_WORDS[parts[2]]
    return NUMBER_WORDS.get(text)
