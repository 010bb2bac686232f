"""Asking which cards were meant, where what was typed can be read in more than one way."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.referee.captures import face_of
from game.rules.cards import DECK
from game.wording.reading.typed_cards import Reading, TypedCard, write_cards


class OfferedReading(NamedTuple):
    faces: list[SafeString]
    words: str
    #: The same question to the referee, in words that have only this reading.
    query: str


class WhichReading(NamedTuple):
    words: str
    choices: list[OfferedReading]


def which_reading(table: Reading, own: Reading, query: Mapping[str, str]) -> WhichReading | None:
    if table.unreadable or own.unreadable or len(own.cards) > 1:
        return None
    of_table = ask_which(table, "table", _("Which of these is on the table?"), query)
    return of_table or ask_which(own, "card", _("Which card is played?"), query)


def ask_which(
    reading: Reading, field: str, question: str, query: Mapping[str, str]
) -> WhichReading | None:
    if len(reading.possible) < 2:
        return None
    return WhichReading(question, [_offer(each, field, query) for each in reading.possible])


def _offer(cards: list[TypedCard], field: str, query: Mapping[str, str]) -> OfferedReading:
    written = write_cards(cards)
    faces = [face_of(card) for card in cards[: len(DECK)]]
    words = written or _("The table is empty")
    return OfferedReading(faces, words, urlencode({**query, field: written}))
