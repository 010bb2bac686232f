"""Search over the lessons, their questions, the glossary and the exercises."""

import html
import re
from dataclasses import dataclass
from functools import cache

from django.urls import reverse
from django.utils.html import conditional_escape, strip_tags
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from game.language.terms import terms
from tutorial.exercises.kinds import KINDS
from tutorial.lessons.blocks import Try
from tutorial.lessons.course import pages

MOST_RESULTS = 20
_SPOKEN_NAME = re.compile(r'<bdi class="chip[^>]*aria-label="([^"]*)">.*?</bdi>')


@dataclass(frozen=True)
class Entry:
    url: str
    #: The page, then the section.
    place: tuple[str, ...]
    #: As markup.
    text: str
    heading_terms: list[str]
    text_terms: list[str]
    weight: float = 1


def search(query: str) -> list[Entry]:
    """The entries that hold every word asked for, or failing that the most words; best first."""
    wanted = list(dict.fromkeys(terms(query)))
    scored = [(_score(entry, wanted), entry) for entry in _index(get_language())]
    most = max(matched for (matched, _points), _entry in scored)
    found = [(points, entry) for (matched, points), entry in scored if matched == most > 0]
    return [entry for _points, entry in sorted(found, key=lambda each: -each[0])][:MOST_RESULTS]


def _score(entry: Entry, wanted: list[str]) -> tuple[int, float]:
    matched, points = 0, 0.0
    for term in wanted:
        in_heading, in_text = _count(term, entry.heading_terms), _count(term, entry.text_terms)
        matched += bool(in_heading or in_text)
        points += 6 * bool(in_heading) / max(len(entry.heading_terms), 1) + min(in_text, 3)
    return matched, points * entry.weight


def _count(term: str, among: list[str]) -> int:
    """A longer word also matches with an ending, as سرباز does in سربازت."""
    return sum(each == term or (len(term) > 2 and each.startswith(term)) for each in among)


def _plain(markup: str) -> str:
    return html.unescape(strip_tags(_SPOKEN_NAME.sub(r" \1 ", markup)))


def _entry(url: str, place: tuple[str, ...], text: str, is_first: bool, weight: float = 1) -> Entry:
    """A heading counts for the first paragraph under it."""
    heading = terms(_plain(place[-1])) if is_first else []
    # On this site, the game's name in a heading says nothing about what follows.
    heading = [term for term in heading if term not in terms(_("Chahar Barg"))]
    # A result is itself a link, so it can hold none.
    text = SafeString(re.sub("</?a\\b[^>]*>", "", conditional_escape(text)))
    return Entry(url, place, text, heading, terms(_plain(text)), weight)


@cache
def _index(language: str) -> list[Entry]:
    entries = []
    for lesson in pages().values():
        # The rules come before tactics and definitions, and earlier lessons before later ones.
        weight = 1 - lesson.number / 50 if lesson.number else 0.5
        place: tuple[str, ...] = (lesson.title,)
        is_first = True
        for passage in lesson.passages:
            if passage.is_heading:
                place, is_first = (lesson.title, passage.html), True
            else:
                url = f"{lesson.url}#{passage.anchor}"
                entries.append(_entry(url, place, passage.html, is_first, weight))
                is_first = False
        for number, block in enumerate(lesson.blocks, 1):
            if isinstance(block, Try) and block.tries and block.ask:
                url, where = f"{lesson.url}#try-{number}", (lesson.title, _("Try it"))
                entries.append(_entry(url, where, block.ask, False, weight / 2))
    for slug, kind in KINDS.items():
        url = reverse("exercises:kind", args=[slug])
        entries.append(_entry(url, (_("Exercises"), str(kind.title)), str(kind.summary), True, 0.5))
    return entries
