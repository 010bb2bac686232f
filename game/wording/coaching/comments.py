"""Reasons as a paragraph, in which each sentence says which move it speaks of."""

from collections.abc import Sequence

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.coach import Reason, reasons
from game.rules.cards import Card, Cards
from game.rules.moves import Move
from game.wording.coaching.outcomes import clubs, outcome
from game.wording.moves import name_move, to_play
from game.wording.numbers import points
from game.wording.sentences import paragraph, say


def in_words(found: Sequence[Reason], named: Move | None = None) -> SafeString:
    """`named` is the move that the reader has just been told of, or has picked, if any."""
    sentences: list[SafeString] = []
    previous: Reason | None = None
    for reason in found:
        if verdict := _verdict(reason, named):
            sentences.append(verdict)
        else:
            is_new = reason.move != named
            frame = _frame_naming(reason, named, previous) if is_new else _frame(reason, previous)
            clause = outcome(reason, after_its_move=is_new)
            sentences.append(say(frame, play=to_play(reason.move), outcome=clause))
            named = reason.move
        previous = reason
    return paragraph(*sentences)


def _verdict(reason: Reason, named: Move | None) -> SafeString | None:
    match reason:
        case reasons.OnlyMove():
            return say(_("There is no other move."))
        case reasons.AllEqual(known) if known:
            sentence = _("They hold {cards}, so if nobody slips, every move ends the same.")
            return say(sentence, cards=known)
        case reasons.AllEqual():
            return say(_("It makes little difference what you play here."))
        case reasons.AsGood(other):
            return say(_("Another good move is {move}."), move=name_move(other))
        case reasons.RaceStands(own, theirs):
            return paragraph(_race(own, theirs), _("Whoever gets 7 wins the clubs bonus."))
        case reasons.KnownHand(cards, loss):
            sentence = (
                _("They hold {cards}, so that costs you {points}.")
                if reason.move == named
                else _("They hold {cards}, so it costs you {points} to {play}.")
            )
            return say(sentence, cards=cards, play=to_play(reason.move), points=points(loss))
    return None


def _race(own: int, theirs: int) -> SafeString:
    if own == theirs:
        sentence = _("Each side has {clubs}.")
    elif own > theirs:
        sentence = _("You have {clubs}, and they have {fewer}.")
    else:
        sentence = _("They have {clubs}, and you have {fewer}.")
    count = min(own, theirs)
    fewer = {0: _("none"), 1: _("just one")}.get(count) or say(_("only {count}"), count=count)
    return say(sentence, clubs=clubs(max(own, theirs)), fewer=fewer)


def _frame_naming(reason: Reason, named: Move | None, previous: Reason | None) -> str:
    """For a sentence that turns to another move, and so must say how that one compares."""
    is_fault = reasons.is_fault(reason)
    if reason.is_price and is_fault:
        return _("True, if you {play}, {outcome}, but it is still worth it.")
    if reason.is_price:
        return _("True, if you {play}, {outcome}, but it is not worth it.")
    if named is None or isinstance(reason, reasons.PassedOver):
        return _("If you {play}, {outcome}.")
    if previous and reasons.is_fault(previous) != is_fault:
        return _("But if you {play}, {outcome}.")
    if previous:
        return _("If you {play}, {outcome}.")
    if is_fault:
        return _("If you {play} instead, {outcome}.")
    return _("It is better to {play}, because {outcome}.")


def _frame(reason: Reason, previous: Reason | None) -> str:
    """For a sentence that goes on with the same move."""
    if reason.is_price and reasons.is_fault(reason):
        return _("True, {outcome}, but it is still worth it.")
    if reason.is_price:
        return _("True, {outcome}, but it is not worth it.")
    if isinstance(reason, reasons.PassedOver):
        return _("True, {outcome}.")
    if isinstance(previous, reasons.AllEqual | reasons.OnlyMove):
        return _("With this move {outcome}.")
    if not previous:
        return _("That way {outcome}.")
    is_sequel = isinstance(reason, reasons.BonusFollows)
    return _("Then {outcome}.") if is_sequel else _("Also, {outcome}.")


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
