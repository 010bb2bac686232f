"""A list of people's names, as it is typed or pasted from a chat, a document or a spreadsheet."""

import csv
import re
from collections.abc import Iterator

from game.wording.reading.names import as_typed
from game.wording.reading.text import normalise, spaceless_key

#: Room for a hundred rows of a wide spreadsheet.
LONGEST_LIST = 20_000
#: A spreadsheet may have a title above its headings.
MOST_TITLE_LINES = 5

_PEOPLE = (
    r"(?:student|pupil|player|guest|member|participant|child|children|people"
    r"|دانش[آا]موز|شاگرد|بازیکن|م[یه]?همان|عضو|اعضای?|افراد|شرکتکننده|بچه)(?:s|'s|’s|ان|ها|های)?"
)
_NAMES = (
    "(?:full)?names?|نام(?:ها|های)?|اسم(?:ها|های)?|اسامی|نامکامل"
    "|نامخانوادگیونام|نام[و/]?(?:نام)?خانوادگی"
)
_FIRST_NAME = re.compile(f"(?:{_NAMES})?(?:{_PEOPLE})?(?:{_NAMES})?|(?:first|given)names?|نامکوچک")
_LAST_NAME = re.compile("(?:last|family|sur)names?|نامخانوادگی|فامیلی?|شهرت")

_COMMAS = ",،;؛，"
_AND = re.compile(r"(?:^|\s)(?:و|and|&)\s", re.IGNORECASE)
_NUMBER_INSIDE = re.compile(r"\s(?=\(?\d{1,3}[-.)]\s?[^\W\d])")
_SPACED_DASH = re.compile(r"\s[-–—/|]\s")
_LETTER = "[a-z]|الف|[بپتثجچد]"
#: A bullet, or a number with whatever follows it.
_MARK_BEFORE = re.compile(
    rf"^(?:[-–—*•·▪●◦✅✔☑\ufe0f]+|(?:{_LETTER})(?:\)|\.$)"
    r"|[(#]?\d{1,3}(?:\s?[-–—.٫:/)_ـ]+|\s|\ufe0f?\u20e3))\s*"
)
_PHONE_NUMBER_AFTER = re.compile(r"\s\(?\+?\d[\d ()-]{6,20}$")
#: The date, time and sender before a message that is copied from a chat.
_SENT_BY = re.compile(
    r"^\W*\d+[/.]\d+[/.]\d+.{0,6}\d:\d\d[^:\]-]{0,9}(?::\d\d.{0,6})?[\]-] ?[^:]+:"
)
_TITLE = re.compile(r"(?:لیست|فهرست|اسامی|کلاس|دبستان|مدرسه|class|grade|list)\b")
#: A chat's bold is written between stars.
_QUOTES = "\"'«»“”*"
#: A spreadsheet quotes a cell that has a line break in it.
_QUOTED_CELL = re.compile(r'(?<![^\t\r\n,;])"[^"]*"(?![^\t\r\n,;])')


class UnclearColumns(ValueError):
    """Several columns hold words, and no heading says which are the names."""


def names_in(text: str) -> list[str]:
    lines = _lines_of(text)
    delimiter = "\t" if any("\t" in line for line in lines) else _commonest_comma(text)
    rows = [_cells(line, delimiter) for line in lines]
    for place, row in enumerate(rows[: MOST_TITLE_LINES + 1]):
        # "Guest" heads a list only from its top, and a line of names heads nothing.
        is_plain = place == 0 or any(re.search(_NAMES, spaceless_key(cell)) for cell in row)
        has_a_body = len(row) == 1 or any(len(each) > 1 for each in rows[place + 1 :])
        if is_plain and has_a_body and (columns := _name_columns(row)):
            if len(row) > 1:
                under = (
                    (each[at] for at in columns if at < len(each)) for each in rows[place + 1 :]
                )
                return [name for cells in under if (name := _tidied(" ".join(cells)))]
            lines, rows = lines[place + 1 :], rows[place + 1 :]
            break
    has_numbers = any(cell.strip().isdecimal() for row in rows for cell in row)
    is_a_table = len(rows) > 1 and (delimiter == "\t" or has_numbers)
    if is_a_table and any(sum(map(_has_a_name, row)) > 1 for row in rows):
        raise UnclearColumns
    names = [name for line in lines for name in _unlettered(list(_names_in_a_line(line)))]
    return names[1:] if names and _TITLE.match(normalise(names[0])) else names


def is_doubtful(text: str) -> bool:
    """Whether its lines may each be one person in two parts, as "Rezaei, Ali" or "Ali: here"."""
    lines = _lines_of(text)
    if len(lines) < 2 or _name_columns(_cells(lines[0], _commonest_comma(text))):
        return False
    in_two = (
        sum(map(_has_a_name, re.split(rf"[:{_COMMAS}]|\s[-–—]\s", each))) == 2 for each in lines
    )
    return sum(in_two) > len(lines) / 2


def _lines_of(text: str) -> list[str]:
    text = _QUOTED_CELL.sub(lambda cell: " ".join(cell[0].split()), text)
    return [line for each in text.splitlines() if as_typed(line := _SENT_BY.sub("", each))]


def _commonest_comma(text: str) -> str:
    return max(_COMMAS, key=text.count)


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True))


def _name_columns(row: list[str]) -> list[int]:
    """Of a row of headings: the first name's column, and the last name's if it has its own."""
    keys = [spaceless_key(cell).strip(":*#_").replace("_", "") for cell in row]
    last = [at for at, key in enumerate(keys) if _LAST_NAME.fullmatch(key)]
    first = [
        at for at, key in enumerate(keys) if key and at not in last and _FIRST_NAME.fullmatch(key)
    ]
    return first[:1] + last[:1]


def _names_in_a_line(line: str) -> Iterator[str]:
    title, colon, rest = line.partition(":")
    if colon and _has_a_name(title) and (_has_a_name(rest) or not as_typed(rest)):
        # "Guests: Ali, Sara" is a list under its title, and "Ali: here" a name with a note.
        is_a_note = len(list(_names_in_a_line(rest.replace(":", " ")))) == 1
        line = title if is_a_note and not _name_columns([title]) else rest
    for piece in re.split(f"[\t{_COMMAS}]", line):
        for numbered in _NUMBER_INSIDE.split(_MARK_BEFORE.sub("", as_typed(piece))):
            for dashed in _SPACED_DASH.split(numbered):
                yield from filter(None, map(_tidied, _AND.split(dashed)))


def _unlettered(names: list[str]) -> list[str]:
    """A letter before one name numbers it. Anywhere else it is what someone goes by."""
    return names[1:] if list(map(_has_a_name, names)) == [False, True] else names


def _has_a_name(cell: str) -> bool:
    return not re.fullmatch(f"{_LETTER}|", _tidied(cell))


def _tidied(cell: str) -> str:
    """Empty for a cell that is only a number, a date or punctuation."""
    name = as_typed(_MARK_BEFORE.sub("", as_typed(cell).strip(_QUOTES)).strip(f"{_QUOTES} "))
    name = _PHONE_NUMBER_AFTER.sub("", name)
    if not re.search(r"[^\W\d_]|[\u2600-\u27bf\U0001f000-\U0001faff]", name):
        return ""
    # A full stop ends the list, unless it ends an initial.
    return re.sub(r"(?<=\w\w)\.$", "", name)
