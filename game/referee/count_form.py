"""The form that takes a round's counts, one tap a count."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from game.rules.ruleset import Rules
from game.rules.scoring import TEN_OF_DIAMONDS, TWO_OF_CLUBS
from game.rules.tallies import (
    COUNTS,
    IN_THE_DECK,
    Cause,
    Impossible,
    Oddity,
    Tally,
    impossibilities,
    most_surs,
    oddities,
    remainder,
)
from game.wording.inline_cards import inline_card
from game.wording.numbers import digits
from game.wording.reading.text import read_number
from game.wording.sentences import say

SHARED = ("clubs", "aces", "jacks")
SINGLE_CARDS = {"ten_of_diamonds": TEN_OF_DIAMONDS, "two_of_clubs": TWO_OF_CLUBS}
KEYS_IN_A_ROW = 5


def count_name(count: str) -> str:
    return {
        "clubs": _("Clubs held"),
        "aces": _("Aces"),
        "jacks": _("Jacks"),
        "ten_of_diamonds": _("10 of diamonds"),
        "two_of_clubs": _("2 of clubs"),
        "surs": _("Surs"),
        "jack_surs": _("Jack surs"),
    }[count]


class CountField(forms.Field):
    """A whole number in any digits, or None."""

    def __init__(self, label: str, widget: forms.Widget | None = None) -> None:
        super().__init__(label=label, required=False, widget=widget)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        if (number := self.prepare_value(value)) is None:
            raise forms.ValidationError(say(_("{name}: type a whole number."), name=self.label))
        return number

    def prepare_value(self, value: Any) -> int | None:
        return None if value is None else read_number(str(value))


@dataclass(frozen=True)
class Keys:
    """A row of radio buttons."""

    name: str
    label: str
    options: list[tuple[int, str]]
    chosen: int | None

    @property
    def holds_the_choice(self) -> bool:
        return self.chosen in dict(self.options)


class CountForm(forms.Form):
    """Every side's counts, but for the last side's share of the deck, which is what remains.

    `aces-0` is a side's count. A single card may instead name its side, as `two_of_clubs=1`.
    A count that is left out is 0, and we ask about it.
    """

    is_typed = False

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        rules: Rules,
        names: Sequence[str],
        stored: Sequence[Tally] = (),
    ) -> None:
        # A page may have lacked the keys for jack surs, and then says nothing of them.
        jack_surs = {f"jack_surs-{side}": tally.jack_surs for side, tally in enumerate(stored)}
        counts = None if data is None else jack_surs | _with_holders_counted(data, rules.sides)
        super().__init__(counts)
        self.rules, self.names = rules, names
        #: One that was saved stays, and can be corrected, even while the rules do not count it.
        self.has_jack_surs = rules.jack_sur or any(jack_surs.values())
        self.tallies: list[Tally] = []
        for side in range(rules.sides):
            for count in COUNTS:
                is_the_remainder = side == rules.sides - 1 and count in IN_THE_DECK
                if not is_the_remainder and (self.has_jack_surs or count != "jack_surs"):
                    self.fields[f"{count}-{side}"] = CountField(count_name(count))
                    if stored:
                        self.initial[f"{count}-{side}"] = getattr(stored[side], count)

    @property
    def entries(self) -> list[Tally]:
        return self.tallies

    def show(self, data: Mapping[str, Any]) -> None:
        """Fills in counts that are still being entered, without judging them."""
        self.initial = _with_holders_counted(data, self.rules.sides)

    def clean(self) -> None:
        if self.errors:
            return
        given = [
            {count: self.cleaned_data.get(f"{count}-{side}") or 0 for count in COUNTS}
            for side in range(self.rules.sides)
        ]
        others = [Tally(**counts) for counts in given[:-1]]
        self.tallies = [*others, Tally(**given[-1] | remainder(others))]
        for impossible in impossibilities(self.tallies, self.rules):
            self.add_error(None, self._why(impossible))

    def doubts(self) -> list[str]:
        """What is worth a second look before the counts are believed."""
        if skipped := [count for count in IN_THE_DECK if None in self._given(count)]:
            sentence = _("Nothing is chosen for {counts}, so what is left of them goes to {name}.")
            return [say(sentence, counts=list(map(count_name, skipped)), name=self.names[-1])]
        sentences = {
            Oddity.EVERY_CLUB: _("Did {name} really take every club?"),
            Oddity.MANY_SURS: _("Did {name} really make {surs} surs in one round?"),
        }
        return [
            say(sentences[oddity], name=self.names[side], surs=tally.surs)
            for side, tally in enumerate([] if self.errors else self.tallies)
            for oddity in oddities(tally)
        ]

    def piles(self) -> list[tuple[str, list[Keys]]]:
        return [
            (name, [self._share(count, side) for count in SHARED])
            for side, name in enumerate(self.names[:-1])
        ]

    def last_pile(self) -> list[tuple[str, str, int, int | None]]:
        """Each count, its name, the deck's total, and what is left once the others are known."""
        shares = []
        for count in SHARED:
            given, total = self._given(count), IN_THE_DECK[count]
            left = total - sum(filter(None, given))
            is_known = None not in given and left >= 0
            shares.append((count, count_name(count), total, left if is_known else None))
        return shares

    def holders(self) -> list[Keys]:
        return [
            Keys(count, inline_card(card), list(enumerate(self.names)), self._holder(count))
            for count, card in SINGLE_CARDS.items()
        ]

    def surs(self) -> list[Keys]:
        return self._of_each_side("surs", range(KEYS_IN_A_ROW))

    def many_surs(self) -> list[Keys]:
        return self._of_each_side("surs", range(KEYS_IN_A_ROW, most_surs(self.rules) + 1))

    def has_many_surs(self) -> bool:
        return any(keys.holds_the_choice for keys in self.many_surs())

    def jack_surs(self) -> list[Keys]:
        most = IN_THE_DECK["jacks"] // 2
        return self._of_each_side("jack_surs", range(most + 1)) if self.has_jack_surs else []

    def _share(self, count: str, side: int) -> Keys:
        name, options = f"{count}-{side}", _numbered(range(IN_THE_DECK[count] + 1))
        return Keys(name, count_name(count), options, self[name].value())

    def _of_each_side(self, count: str, numbers: range) -> list[Keys]:
        return [
            Keys(f"{count}-{side}", name, _numbered(numbers), self[f"{count}-{side}"].value() or 0)
            for side, name in enumerate(self.names)
        ]

    def _given(self, count: str) -> list[int | None]:
        return [self[f"{count}-{side}"].value() for side in range(self.rules.sides - 1)]

    def _holder(self, count: str) -> int | None:
        given = self._given(count)
        if 1 in given:
            return given.index(1)
        return None if None in given else len(given)

    def _why(self, impossible: Impossible) -> str:
        cause, side, count = impossible
        if cause is Cause.MORE_THAN_THE_DECK:
            return say(
                _("{count}: you entered {entered}, but the deck has only {most}."),
                count=count_name(count),
                entered=sum(filter(None, self._given(count))),
                most=IN_THE_DECK[count],
            )
        sentence = {
            Cause.TOO_FEW_CLUBS: _(
                "{name} has too few clubs: the two, ace and jack of clubs are clubs as well."
            ),
            Cause.TOO_MANY_CLUBS: _(
                "{name} cannot have so many clubs without the two, ace or jack of clubs."
            ),
            Cause.NO_PLACE_FOR_A_CLUB: _(
                "One ace and one jack are clubs, and those who hold them have too few clubs."
            ),
            Cause.JACK_SUR_WITHOUT_JACKS: _("{name} needs two jacks for each jack sur."),
            Cause.TOO_MANY_SURS: _("A round has too few moves for so many surs."),
            Cause.TOO_FEW_CARDS_FOR_SURS: _(
                "Each sur takes two cards or more, and the deck has too few for so many."
            ),
            Cause.SURS_NOT_CANCELLED: _(
                "Surs cancel as they are made, so only one player can have any left. Enter those."
            ),
        }[cause]
        return say(sentence, name=self.names[side])


def _numbered(numbers: Iterable[int]) -> list[tuple[int, str]]:
    return [(number, digits(number)) for number in numbers]


def _with_holders_counted(data: Mapping[str, Any], sides: int) -> dict[str, Any]:
    counts = dict(data.items())
    for count in SINGLE_CARDS:
        if (holder := read_number(data.get(count, ""))) in range(sides):
            counts |= {f"{count}-{side}": int(side == holder) for side in range(sides)}
    return counts
