"""From the cards that a player taps to a move, or to what to tell them."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.language.moves import why_refused
from game.language.sentences import say
from game.rules.board import View
from game.rules.cards import DECK, NO_CARDS, Card, Cards
from game.rules.moves import Move, captures, refusal
from game.rules.refusals import NotInHand

_CARDS = [(str(card), str(card)) for card in DECK]
_UNKNOWN = {"invalid_choice": gettext_lazy("Pick only from the cards that are shown.")}


class PickForm(forms.Form):
    card = forms.TypedChoiceField(
        choices=_CARDS,
        coerce=Card.parse,
        error_messages={"required": gettext_lazy("First pick a card from your hand."), **_UNKNOWN},
    )
    take = forms.TypedMultipleChoiceField(
        choices=_CARDS, coerce=Card.parse, required=False, error_messages=_UNKNOWN
    )


@dataclass(frozen=True)
class Pick:
    """Either a `move` to make, or a `message` with the cards to leave `selected`."""

    move: Move | None = None
    message: str = ""
    selected: tuple[str, ...] = ()
    #: Whether the message is advice, not a refusal.
    is_proposal: bool = False
    marked: Cards = NO_CARDS


def read_pick(data: QueryDict, view: View) -> Pick:
    form = PickForm(data)
    selected = (*data.getlist("card"), *data.getlist("take"))
    if not form.is_valid():
        return Pick(message=first_error(form), selected=selected)
    card, table = form.cleaned_data["card"], view.board.table
    move = Move(card, Cards.of(form.cleaned_data["take"]))
    if card not in view.hand:
        return Pick(message=why_refused(NotInHand(card), move), selected=selected)
    if not move.taken and (options := captures(card, table)):
        move = Move(card, options[0])
        if len(options) > 1:
            return proposal(move)
    if reason := refusal(move, table):
        return Pick(message=why_refused(reason, move), selected=selected)
    return Pick(move, selected=selected)


def proposal(move: Move) -> Pick:
    sentence = _("{card} has several captures. The program picked {taken}: confirm, or change it.")
    message = say(sentence, card=move.card, taken=move.taken)
    return Pick(message=message, selected=tuple(map(str, move.cards)), is_proposal=True)


def first_error(form: forms.BaseForm) -> Any:
    return next(iter(form.errors.values()))[0]
