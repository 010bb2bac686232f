"""A search, from what was typed to what is shown."""

from dataclasses import dataclass
from functools import cache
from threading import Lock

from django.utils.translation import get_language
from rapidfuzz import fuzz, process

from game.wording.reading.text import normalise
from tutorial.lessons.search.entries import Entry, entries
from tutorial.lessons.search.index import Index

MOST_RESULTS = 8
MOST_NEAREST = 3
#: A result that scores less than this share of the first is noise.
LEAST_SHARE = 0.1

_building = Lock()


@dataclass(frozen=True)
class Results:
    entries: list[Entry]
    #: What was searched for, when that is not what was typed.
    corrected: str = ""
    #: What may have been meant instead.
    suggested: str = ""
    #: Nothing matched, and the entries are those whose questions look most like the search.
    are_nearest: bool = False


def search(query: str) -> Results:
    with _building:
        index = _index(get_language())
    meant, corrected, suggested = index.speller.read(query)
    found = _best(index.ranked(meant))
    instead = _best(index.ranked(suggested))
    if not found:
        nearest = instead[:MOST_NEAREST] or _nearest(query, index.entries)
        return Results(nearest, suggested=suggested if instead else "", are_nearest=True)
    is_worth_offering = instead and instead[0] != found[0]
    return Results(found, corrected, suggested if is_worth_offering else "")


def _best(ranked: list[tuple[float, Entry]]) -> list[Entry]:
    shown: list[Entry] = []
    for score, entry in ranked:
        if len(shown) == MOST_RESULTS or score < LEAST_SHARE * ranked[0][0]:
            break
        if not any(entry.url == each.url or entry.title == each.title for each in shown):
            shown.append(entry)
    return shown


def _nearest(query: str, among: list[Entry]) -> list[Entry]:
    questions = {entry: normalise(" ".join(entry.asked)) for entry in among if entry.asked}
    like = process.extract(normalise(query), questions, scorer=fuzz.WRatio, limit=MOST_NEAREST)
    return [entry for _question, _score, entry in like]


@cache
def _index(language: str) -> Index:
    return Index(entries(), language)
