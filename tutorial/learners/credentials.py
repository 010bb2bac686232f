"""How a typed name, password or recovery code is spelled before it is compared or hashed.

Stored keys and hashes were made by these functions, so a change to what they return locks people
out. That is why they share nothing with `game.wording.reading`, which is free to read better.
"""

import re
import unicodedata

HALF_SPACE = "\u200c"

_SAME_LETTER = str.maketrans("يىكۀةأإ۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "ییکههاا01234567890123456789")
_PRESENTATION_FORMS = re.compile("[\ufb50-\ufdff\ufe70-\ufefc\uff01-\uff5e]")
_DECORATION = re.compile("[\u0640\u064b-\u065f\u0670\ufe0e\ufe0f]")
_LOOSE_HALF_SPACE = re.compile(rf"(?<![^\W\d]){HALF_SPACE}|{HALF_SPACE}(?![^\W\d])")
# Phones curl an apostrophe as it is typed.
_NAME_KEY = str.maketrans("\u2018\u2019", "''", f" {HALF_SPACE}")


def credential_spelling(typed: str) -> str:
    """The same on a Persian, Arabic or Latin keyboard, whose digits and ی differ."""
    text = _PRESENTATION_FORMS.sub(lambda form: unicodedata.normalize("NFKC", form[0]), typed)
    text = _DECORATION.sub("", unicodedata.normalize("NFC", text)).translate(_SAME_LETTER)
    text = "".join(
        letter for letter in text if letter == HALF_SPACE or unicodedata.category(letter) != "Cf"
    )
    text = _LOOSE_HALF_SPACE.sub("", re.sub(f"{HALF_SPACE}+", HALF_SPACE, text))
    return " ".join(text.split())


def name_key(typed: str) -> str:
    """The same in either case, and with a space, a half-space or neither."""
    return credential_spelling(typed).casefold().translate(_NAME_KEY)


def code_digits(typed: str) -> str:
    return "".join(filter(str.isdecimal, credential_spelling(typed)))
