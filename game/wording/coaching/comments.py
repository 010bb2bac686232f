"""Reasons as a paragraph, in which each sentence says which move it speaks of."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.coach import Reason, reasons
from game.rules.cards import JACK, Card, Cards
from game.rules.moves import Move
from game.wording.coaching.outcomes import outcome
from game.wording.moves import name_move
from game.wording.numbers import points
from game.wording.sentences import paragraph, say


def in_words(found: Sequence[Reason], named: Move | None = None) -> SafeString:
    """`named` is the move that the reader has just been told of, if any."""
    sentences: list[SafeString] = []
    told = {named}
    previous: Reason | None = None
    for reason in found:
        verdict = _verdict(reason, is_told=reason.move in told)
        sentences.append(verdict or _sentence(reason, named, previous))
        previous = reason
        if not verdict:
            named = reason.move
            told.add(named)
    return paragraph(*sentences)


def _verdict(reason: Reason, *, is_told: bool) -> SafeString | None:
    match reason:
        case reasons.OnlyMove():
            return say(_("There is no other move."))
        case reasons.AllEqual(known) if known:
            return say(_("They hold {cards}, and with best play any move ends alike."), cards=known)
        case reasons.AllEqual():
            return say(_("It makes little difference what you play here."))
        case reasons.AsGood(other):
            return say(_("About as good is {move}."), move=name_move(other))
        case reasons.RaceStands(own, theirs):
            sentence = (
                _("The clubs are level at {own} each, and 7 win the bonus.")
                if own == theirs
                else _(
                    "The clubs stand at {own} for you and {theirs} for them, and 7 win the bonus."
                )
            )
            return say(sentence, own=own, theirs=theirs)
        case reasons.KnownHand(cards, loss):
            sentence = (
                _("They hold {cards}, so with best play the difference is {points}.")
                if is_told
                else _("They hold {cards}, so with best play {move} costs {points}.")
            )
            return say(sentence, cards=cards, move=name_move(reason.move), points=points(loss))
    return None


def _sentence(reason: Reason, named: Move | None, previous: Reason | None) -> SafeString:
    if reason.move != named and reason.is_price:
        frame = _("True, if {you_play}, {outcome}, but that matters less.")
    elif reason.move != named:
        frame = _("If {you_play}, {outcome}.")
    elif reason.is_price:
        frame = _("True, {outcome}, but that matters less.")
    elif isinstance(reason, reasons.PassedOver):
        frame = _("True, {outcome}.")
    elif isinstance(previous, reasons.AllEqual | reasons.OnlyMove):
        frame = _("With this move {outcome}.")
    elif not previous or isinstance(reason, reasons.BonusFollows):
        frame = _("That way {outcome}.")
    else:
        frame = _("Also, {outcome}.")
    return say(frame, you_play=_you_play(reason.move), outcome=outcome(reason))


def _you_play(move: Move) -> SafeString:
    if not move.taken:
        return say(_("you lay down {card}"), card=move.card)
    if move.card.rank == JACK:
        return say(_("you sweep with {card}"), card=move.card)
    return say(_("you take {taken} with {card}"), card=move.card, taken=move.taken)


def marked_by(found: Sequence[Reason]) -> Cards:
    """The cards that the cause speaks of, to be marked where they lie."""
    marked = Cards()
    for reason in found[:1]:
        for name in ("cards", "table", "card", "capture", "sur"):
            match getattr(reason, name, None):
                case Cards() as cards:
                    marked |= cards
                case Move() as move:
                    marked |= move.cards
                case Card() as card:
                    marked |= Cards.of([card])
    return marked
