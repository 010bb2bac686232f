"""One language's entries, ranked by SQLite's BM25 in memory."""

import sqlite3
from itertools import chain, pairwise
from threading import Lock

from tutorial.lessons.search.entries import Entry, plain
from tutorial.lessons.search.spelling import Speller
from tutorial.lessons.search.terms import spellings, subjects, terms

_TABLES = """
    CREATE VIRTUAL TABLE texts USING fts5(heading, body, tokenize=porter);
    CREATE VIRTUAL TABLE questions USING fts5(terms, entry UNINDEXED, tokenize=porter);
"""
_TEXTS = "SELECT rowid, -bm25(texts, 2, 1), heading || ' ' || body FROM texts(?)"
_QUESTIONS = "SELECT entry, -rank, terms FROM questions(?)"
#: What is left of a score for each subject on which the search and the entry differ.
_OFF_SUBJECT = 0.5


class Index:
    def __init__(self, entries: list[Entry], language: str) -> None:
        self.entries = entries
        self._asked: dict[tuple[str, ...], int] = {}
        self._lock = Lock()
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.executescript(_TABLES)
        known: set[str] = set()
        pairs: set[str] = set()
        with self._database:
            for number, entry in enumerate(entries):
                headings, body = entry.asked or (plain(entry.title),), plain(entry.text)
                known.update(spellings(" ".join([*headings, body])))
                questions = [terms(heading) for heading in headings]
                self._add(number, questions, terms(body))
                for question in questions if entry.asked else []:
                    pairs.update(map(" ".join, pairwise(question)))
        self.speller = Speller(sorted(known), pairs, language)

    def _add(self, number: int, headings: list[list[str]], body: list[str]) -> None:
        texts = number, " ".join(dict.fromkeys(chain(*headings))), " ".join(body)
        self._database.execute("INSERT INTO texts(rowid, heading, body) VALUES (?, ?, ?)", texts)
        for question in headings if self.entries[number].asked else []:
            self._asked.setdefault(tuple(sorted(question)), number)
            row = " ".join(question), number
            self._database.execute("INSERT INTO questions VALUES (?, ?)", row)

    def ranked(self, text: str) -> list[tuple[float, Entry]]:
        """The entries that hold any of its terms, each with its score, best first."""
        if not (sought := terms(text)):
            return []
        scores = self._scores(sought)
        if (number := self._asked.get(tuple(sorted(sought)))) is not None:
            # The very question that an entry answers, term for term.
            scores[number] = 1 + max(scores.values()) / self.entries[number].weight
        scored = [(score * self.entries[n].weight, self.entries[n]) for n, score in scores.items()]
        return sorted(scored, key=lambda each: -each[0])

    def _scores(self, sought: list[str]) -> dict[int, float]:
        """An entry scores for all that it says, and again for its question nearest the search."""
        # Neighbours count again as a phrase, which tells «چند کارت» from «چند نفر».
        phrases = dict.fromkeys([*sought, *map(" ".join, pairwise(sought))])
        match = [" OR ".join(f'"{phrase}"' for phrase in phrases)]
        with self._lock:
            texts = self._database.execute(_TEXTS, match).fetchall()
            questions = self._database.execute(_QUESTIONS, match).fetchall()
        about = subjects(sought)
        for_text = {
            number: score * _OFF_SUBJECT ** len(about - subjects(held.split()))
            for number, score, held in texts
        }
        scores = {number: score * _OFF_SUBJECT for number, score in for_text.items()}
        for number, score, held in questions:
            nearness = _OFF_SUBJECT ** len(about ^ subjects(held.split()))
            scores[number] = max(scores[number], (for_text[number] + score) * nearness)
        return scores
