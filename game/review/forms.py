"""A remembered position, as it is tapped or typed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.referee.captures import misreadings
from game.referee.readings import WhichReading, ask_which
from game.review.pictures import side_names
from game.review.recollection import RecalledSide, Recollection
from game.rules.board import Board
from game.rules.cards import CLUBS, NO_CARDS, Card, Cards, Suit
from game.rules.codes import code_of
from game.rules.match import first_past
from game.rules.ruleset import HAND_SIZE, Rules
from game.rules.surs import SUR
from game.serving.forms import choice_errors
from game.serving.widgets import Select
from game.wording.names import place_name
from game.wording.numbers import digits
from game.wording.reading.text import read_number
from game.wording.reading.typed_cards import Reading, TypedCard, read_cards, write_cards
from game.wording.sentences import say

LONGEST_TEXT = 1000
MOST_SURS = 10
#: For a card that is named without its suit: those that score nothing come first.
PLAINEST_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)


class CardsField(forms.CharField):
    def __init__(self, label: str, help_text: str = "") -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            required=False,
            widget=forms.TextInput({"dir": "auto", "autocomplete": "off", "spellcheck": "false"}),
        )

    def clean(self, value: Any) -> Reading:
        if len(text := super().clean(value)) > LONGEST_TEXT:
            raise forms.ValidationError(
                _("That is far longer than any table. Type just the cards.")
            )
        return read_cards(text)


class MatchScoreField(forms.CharField):
    def __init__(self) -> None:
        widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        super().__init__(label=_("Match score before this round"), required=False, widget=widget)

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        if text and read_number(text) is None:
            raise forms.ValidationError(_("Write a match score as a whole number, such as 35."))
        return read_number(text)


def _one_of(label: str, choices: Mapping[int, str]) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", _("I don't remember")), *choices.items()],
        coerce=int,
        widget=Select,
        empty_value=None,
        required=False,
        error_messages=choice_errors(f"{label}: {_('Choose one of the answers.')}"),
    )


def _counts(first: int, last: int) -> dict[int, str]:
    return {number: digits(number) for number in range(first, last + 1)}


class RecollectionForm(forms.Form):
    """Only the hand is needed. A side's fields are numbered from the reader's side on."""

    def __init__(self, data: Mapping[str, Any], rules: Rules) -> None:
        super().__init__(data)
        self.rules, self.sides = rules, side_names(rules)
        places = {seat: place_name(seat) for seat in range(rules.players)}
        self.fields = {
            "hand": CardsField(_("Your hand")),
            "table": CardsField(_("Table")),
            "deal": _one_of(_("Which deal?"), _counts(1, rules.deals)),
            "seat": _one_of(_("Your turn in each deal"), places),
            "last": _one_of(_("Who captured last?"), dict(enumerate(self.sides))),
            "to-come": CardsField(_("Cards that had not been played yet")),
        }
        for side in range(rules.sides):
            self.fields[f"clubs-{side}"] = _one_of(_("Clubs taken"), _counts(0, len(CLUBS)))
            self.fields[f"surs-{side}"] = _one_of(_("Surs"), _counts(0, MOST_SURS))
            self.fields[f"taken-{side}"] = CardsField(_("Any cards that you remember in this pile"))
            if rules.target or rules.sur_limit:
                self.fields[f"score-{side}"] = MatchScoreField()

    @property
    def general_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("deal", "seat", "last", "to-come")]

    @property
    def side_fields(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (name, [field for field in self if field.name.endswith(f"-{side}")])
            for side, name in enumerate(self.sides)
        ]

    @property
    def entered(self) -> dict[str, str]:
        """As a query that fills the form again."""
        given = {name: self.data[name] for name in self.fields if self.data.get(name)}
        return {"rules": code_of(self.rules), **given}

    @property
    def recalls_more(self) -> bool:
        return bool(self.entered.keys() - {"rules", "hand", "table"})

    @cached_property
    def problems(self) -> list[str]:
        if self.errors:
            return [str(errors[0]) for errors in self.errors.values()]
        found = misreadings(*self.readings.values())
        if len(hand := self.readings["hand"].cards) > HAND_SIZE:
            sentence = _("A hand has at most four cards, and this one has {count}.")
            found.append(say(sentence, count=len(hand)))
        return found or list(self._impossible_counts())

    @cached_property
    def question(self) -> WhichReading | None:
        """Asked before any problem that only the first reading may have."""
        if self.errors or any(reading.unreadable for reading in self.readings.values()):
            return None
        for name, reading in self.readings.items():
            words = say(_("{field}: which do you mean?"), field=self.fields[name].label)
            if question := ask_which(reading, name, words, {**self.entered, "draft": "1"}):
                return question
        return None

    @property
    def is_ready(self) -> bool:
        return not (self.question or self.problems) and bool(self.readings["hand"].cards)

    @property
    def readings(self) -> dict[str, Reading]:
        values = self.cleaned_data.items() if self.is_valid() else ()
        return {name: value for name, value in values if isinstance(value, Reading)}

    @property
    def guessed_suits(self) -> Cards:
        return Cards.of(card for _name, typed, card in self._suited() if typed.suit is None)

    def recollection(self) -> Recollection:
        data, cards = self.cleaned_data, dict.fromkeys(self.readings, NO_CARDS)
        for name, _typed, card in self._suited():
            cards[name] |= Cards.of([card])
        sides = tuple(
            RecalledSide(
                cards[f"taken-{side}"],
                data[f"clubs-{side}"],
                data[f"surs-{side}"],
                data.get(f"score-{side}"),
            )
            for side in range(self.rules.sides)
        )
        return Recollection(
            self.rules,
            cards["hand"],
            cards["table"],
            sides,
            deal=data["deal"],
            seat=data["seat"],
            to_come=cards["to-come"],
            last_capturer=data["last"],
        )

    def _impossible_counts(self) -> Iterator[str]:
        told = self.recollection()
        in_play = (told.hand | told.table | told.to_come) & CLUBS
        if (clubs := len(in_play) + sum(side.clubs or 0 for side in told.sides)) > len(CLUBS):
            yield say(_("There are only 13 clubs, and these come to {count}."), count=clubs)
        scores, target = [side.score_before or 0 for side in told.sides], self.rules.target
        if target and first_past(scores, target) is not None:
            sentence = _("With these scores the match was already over: it ends at {target}.")
            yield say(sentence, target=target)

    def _suited(self) -> Iterator[tuple[str, TypedCard, Card]]:
        typed = [(name, each) for name, reading in self.readings.items() for each in reading.cards]
        used = {Card(each.rank, each.suit) for _name, each in typed if each.suit is not None}
        for name, each in typed:
            free = (suit for suit in PLAINEST_SUITS if Card(each.rank, suit) not in used)
            card = Card(each.rank, next(free) if each.suit is None else each.suit)
            used.add(card)
            yield name, each, card


def entries_for(board: Board, seat: int, hand: Cards) -> dict[str, object]:
    """What fills the form with this position, but for the moves that led to it."""

    def written(cards: Cards) -> str:
        return write_cards(TypedCard(card.rank, card.suit) for card in cards)

    rules = board.rules
    entries: dict[str, object] = {"rules": code_of(rules), "deal": board.deal, "seat": seat}
    entries |= {"hand": written(hand), "table": written(board.table)}
    for steps in range(rules.sides):
        side = rules.side_of(seat + steps)
        entries[f"clubs-{steps}"] = len(board.piles[side] & CLUBS)
        entries[f"surs-{steps}"] = board.sur_points[side] // SUR
        entries[f"score-{steps}"] = board.scores_before[side]
    return entries
