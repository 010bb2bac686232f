"""Moves in words: what one did, why it may be made, and why not."""

from typing import assert_never

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.rules import refusals
from game.rules.board import Board
from game.rules.cards import JACK, Card, Cards
from game.rules.moves import ELEVEN, Move, captures
from game.rules.surs import JACK_SUR, Denial
from game.wording.names import rank_name
from game.wording.numbers import points, worked_sum
from game.wording.sentences import one_of, paragraph, say


def why_refused(reason: refusals.Refusal, move: Move) -> SafeString:
    match reason:
        case refusals.RoundOver():
            return say(_("This round is over."))
        case refusals.NotInHand(card):
            return say(_("{card} is not in your hand."), card=card)
        case refusals.NotOnTable(cards):
            return say(_("You can take only what lies on the table, so not {cards}."), cards=cards)
        case refusals.MustCapture(card):
            sentence = _("If you play {card}, you must take what it can take.")
            return say(sentence, card=card)
        case refusals.FaceInSum(cards):
            sentence = _("Jacks, queens and kings never count in a sum, so leave out {cards}.")
            return say(sentence, cards=cards)
        case refusals.WrongSum():
            sentence = _("With your own card that makes {sum}. It must be exactly 11.")
            return say(sentence, sum=sum_of(move))
        case refusals.JackTakesRoyals(cards):
            return say(_("A jack takes no queen or king, so leave out {cards}."), cards=cards)
        case refusals.JackLeaves(cards):
            sentence = _("A jack takes every number card and jack at once, so take {cards} too.")
            return say(sentence, cards=cards)
        case refusals.WrongRank(card, cards):
            sentence = _("A {rank} takes only a {rank}, not {cards}.")
            return say(sentence, rank=rank_name(card.rank), cards=cards)
        case refusals.OneAtATime(card):
            sentence = _("A {rank} takes just one {rank}. Pick one of them.")
            return say(sentence, rank=rank_name(card.rank))
    assert_never(reason)


def sum_of(move: Move) -> SafeString:
    return worked_sum(card.rank for card in (move.card, *move.taken))


def why_legal(move: Move) -> SafeString:
    card, taken = move
    if not taken:
        return why_it_stays(card.rank, card)
    if card.is_number:
        return say(_("{card} takes {taken}: {sum}."), card=card, taken=taken, sum=sum_of(move))
    sentence = _("{card} sweeps up {taken}.") if card.rank == JACK else _("{card} takes {taken}.")
    return say(sentence, card=card, taken=taken)


def why_it_stays(rank: int, card: Card | str) -> SafeString:
    if rank < JACK:
        sentence = _("{card} needs {rest} more to make 11. Nothing here makes that, so it stays.")
    elif rank == JACK:
        sentence = _("There is no number card or jack here, so {card} takes nothing and stays.")
    else:
        sentence = _("There is no {rank} here, so {card} takes nothing and stays.")
    return say(sentence, card=card, rest=ELEVEN - rank, rank=rank_name(rank))


def other_captures(move: Move, table: Cards) -> SafeString | None:
    others = [taken for taken in captures(move.card, table) if taken != move.taken]
    return say(_("It could take {others} instead."), others=one_of(others)) if others else None


def why_sur(move: Move, table: Cards, earned: int, denied: Denial | None = None) -> SafeString:
    """Why a legal move earned the sur points that the rules gave it."""
    if denied:
        return why_denied(denied)
    if earned == JACK_SUR:
        return say(_("A jack on a lone jack is a jack sur, worth {points}."), points=points(earned))
    if earned:
        return say(
            _("That empties the table, so it is a sur, worth {points}."), points=points(earned)
        )
    if not move.taken:
        return say(_("Nothing was taken, so there is no sur."))
    if left := table - move.taken:
        return say(_("The table still holds {cards}, so there is no sur."), cards=left)
    return say(_("The table is empty, but a jack's sweep is no sur."))


def why_denied(denied: Denial) -> SafeString:
    return say(
        {
            Denial.LAST_DEAL: _("No sur: under these rules the last deal has none."),
            Denial.LIMIT: _("No sur: this side began the round with too many points for one."),
            Denial.NO_JACK_SUR: _("No sur: these rules have no jack sur."),
        }[denied]
    )


def explain(move: Move, table: Cards, earned: int, denied: Denial | None = None) -> SafeString:
    """A legal move, with a word on the sur only where it emptied the table."""
    emptied = move.taken and move.taken == table
    return paragraph(why_legal(move), why_sur(move, table, earned, denied) if emptied else None)


def narrate(board: Board, move: Move, name: str | None) -> SafeString:
    """What the mover on `board` did, and any sur that came of it."""
    return paragraph(tell_move(move, name), sur_news(board, move))


def tell_move(move: Move, name: str | None) -> SafeString:
    """With no name, the mover is the reader."""
    card, taken = move
    if name is None:
        sentence = _("You took {taken} with {card}.") if taken else _("You laid down {card}.")
    else:
        sentence = _("{name} took {taken} with {card}.") if taken else _("{name} laid down {card}.")
    return say(sentence, name=name, card=card, taken=taken)


def foretell(board: Board, move: Move, name: str | None) -> SafeString:
    """As `narrate`, of a move that has not been made."""
    card, taken = move
    if name is None:
        sentence = _("You take {taken} with {card}.") if taken else _("You lay down {card}.")
    else:
        sentence = (
            _("{name} takes {taken} with {card}.") if taken else _("{name} lays down {card}.")
        )
    return paragraph(say(sentence, name=name, card=card, taken=taken), sur_news(board, move))


def sur_news(board: Board, move: Move) -> SafeString | None:
    if denied := board.denial_for(move):
        news = why_denied(denied)
    elif cancelled := board.cancelled_by(move):
        news = say(_("Sur! It cancels {points} of the other side's."), points=points(cancelled))
    elif earned := board.sur_for(move):
        cheer = _("Jack sur! {points}") if earned == JACK_SUR else _("Sur! {points}")
        news = say(cheer, points=points(earned))
    else:
        return None
    return format_html('<b class="sur">{}</b>', news)


def is_sweep(move: Move) -> bool:
    """Whether a jack takes more cards than anyone would name."""
    return move.card.rank == JACK and len(move.taken) > 2


def name_move(move: Move) -> SafeString:
    """A move as a noun phrase."""
    if is_sweep(move):
        return say(_("sweeping with {card}"), card=move.card)
    phrase = _("taking {taken} with {card}") if move.taken else _("laying down {card}")
    return say(phrase, card=move.card, taken=move.taken)


def to_play(move: Move) -> SafeString:
    """A move as the words that follow "if you" or "it is best to"."""
    if is_sweep(move):
        return say(_("sweep with {card}"), card=move.card)
    phrase = _("take {taken} with {card}") if move.taken else _("lay down {card}")
    return say(phrase, card=move.card, taken=move.taken)
