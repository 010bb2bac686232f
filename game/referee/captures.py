"""What a typed card can take from a typed table."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.drawing.faces import card_face, rank_face
from game.rules.cards import JACK, Card, Cards, Suit
from game.rules.moves import Move, legal_moves
from game.rules.ruleset import Rules
from game.rules.surs import denial, sur_earned
from game.wording.moves import sum_of, why_it_stays, why_sur
from game.wording.names import card_name, rank_name, suit_name
from game.wording.reading.card_words import SUITS
from game.wording.reading.typed_cards import Reading, TypedCard
from game.wording.sentences import paragraph, say

MOST_NAMED = 8


def face_of(typed: TypedCard) -> SafeString:
    return rank_face(typed.rank) if typed.suit is None else card_face(Card(typed.rank, typed.suit))


def name_of(typed: TypedCard) -> str:
    return rank_name(typed.rank) if typed.suit is None else card_name(Card(typed.rank, typed.suit))


def misreadings(*readings: Reading) -> list[str]:
    """Words that are no cards, and cards that one deck does not hold."""
    found: list[str] = []
    handed_back = dict.fromkeys(word for each in readings for word in each.unreadable)
    if unreadable := [word for word in handed_back if word not in SUITS]:
        quoted: list[str] = [
            format_html(_("“<bdi>{text}</bdi>”"), text=text[:30]) for text in unreadable
        ]
        quoted[MOST_NAMED:] = ["…"] if len(quoted) > MOST_NAMED else []
        sentence = _("We cannot read {words} as a card. Write a rank, then its suit if you like.")
        found.append(say(sentence, words=quoted))
    if suits := dict.fromkeys(suit_name(SUITS[word]) for word in handed_back if word in SUITS):
        found.append(say(_("Which card of {suits}? Give its rank too."), suits=list(suits)))
    typed = [card for each in readings for card in each.cards]
    if twice := [card for card, n in Counter(typed).items() if n > 1 and card.suit is not None]:
        found.append(say(_("Named twice: {cards}."), cards=list(map(name_of, twice))))
    elif crowded := [rank for rank, n in Counter(c.rank for c in typed).items() if n > len(Suit)]:
        sentence = _("A deck has only four of each rank, and here are more of: {ranks}.")
        found.append(say(sentence, ranks=list(map(rank_name, crowded))))
    return found


def problems(table: Reading, own: Reading) -> list[str]:
    found = misreadings(table, own)
    if len(own.cards) > 1:
        sentence = _("Give just one card to play; here are {cards}.")
        found.append(say(sentence, cards=[name_of(card) for card in own.cards[:MOST_NAMED]]))
    return found


@dataclass(frozen=True)
class Pattern:
    """The moves that take the same ranks."""

    faces: list[SafeString]
    why: str
    sur: int
    #: Each move in the engine's notation and in words.
    moves: list[tuple[str, str]]


@dataclass(frozen=True)
class Ruling:
    table: list[TypedCard]
    card: TypedCard
    rules: Rules
    is_last_deal: bool

    @cached_property
    def typed_as(self) -> dict[Card, TypedCard]:
        """The table in the order given, then the card. A missing suit is any that is free."""
        typed = [*self.table, self.card]
        used = {Card(each.rank, each.suit) for each in typed if each.suit is not None}
        cards = {}
        for each in typed:
            free = (suit for suit in Suit if Card(each.rank, suit) not in used)
            card = Card(each.rank, next(free) if each.suit is None else each.suit)
            used.add(card)
            cards[card] = each
        return cards

    @cached_property
    def patterns(self) -> list[Pattern]:
        *lying, played = self.typed_as
        by_ranks: dict[tuple[int, ...], list[Move]] = {}
        for move in legal_moves([played], Cards.of(lying)):
            by_ranks.setdefault(tuple(card.rank for card in move.taken), []).append(move)
        return [self._pattern(by_ranks[ranks], lying) for ranks in sorted(by_ranks, key=len)]

    @property
    def card_name(self) -> str:
        """For the analysis board, which would not read "I have a 4" as a hand."""
        return name_of(self.card)

    @property
    def move_count(self) -> int:
        return sum(len(pattern.moves) for pattern in self.patterns)

    def _pattern(self, moves: list[Move], lying: list[Card]) -> Pattern:
        names = {card: name_of(typed) for card, typed in self.typed_as.items()}
        comma, listed = _(", "), []
        for move in moves:
            taken = [card for card in lying if card in move.taken]
            notation = f"{move.card}:{'+'.join(map(str, taken))}".removesuffix(":")
            listed.append((notation, comma.join(names[card] for card in taken) or _("It stays.")))
        first, table = moves[0], Cards.of(lying)
        faces = [
            face_of(self.typed_as[card]) if len(moves) == 1 else rank_face(card.rank)
            for card in lying
            if card in first.taken
        ]
        sur = sur_earned(first, table, self.rules, last_deal=self.is_last_deal)
        why = paragraph(self._why(first), self._why_sur(first, sur), self._limit(sur))
        return Pattern(faces, why, sur, listed)

    def _limit(self, sur: int) -> str | None:
        """We are not told the scores, so we say where they would matter."""
        if not sur or self.rules.sur_limit is None:
            return None
        sentence = _("But it is not a sur if you began the round with {limit} points or more.")
        return say(sentence, limit=self.rules.sur_limit)

    def _why(self, move: Move) -> str:
        if not move.taken:
            return why_it_stays(move.card.rank, name_of(self.card))
        if move.card.is_number:
            return say("{sum}.", sum=sum_of(move))
        if move.card.rank == JACK:
            return _("A jack takes every number card and jack.")
        return say(_("A {rank} takes one {rank}."), rank=rank_name(move.card.rank))

    def _why_sur(self, move: Move, sur: int) -> str:
        table = Cards.of(list(self.typed_as)[:-1])
        if move.taken and move.taken != table:
            return _("Something stays on the table, so it is no sur.")
        denied = denial(move, table, self.rules, last_deal=self.is_last_deal)
        return why_sur(move, table, sur, denied)
