"""What a seat's page shows of the other people, as plain values with no hidden card in them."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from game.friends.carrying import private_path
from game.friends.consent import Ballot
from game.friends.models import Matter
from game.friends.running_score import running_score
from game.friends.talk import Talk
from game.table.models import StoredRound
from game.table.seats import Seat
from game.wording.sentences import say


@dataclass(frozen=True)
class Proposal:
    matter: str
    text: str
    #: False for a reader who has said yes, and waits for the rest.
    awaits_reader: bool


@dataclass(frozen=True)
class Company:
    questions: list[Proposal]
    refusals: list[str]
    may_take_back: bool
    may_offer_rematch: bool
    #: What the reader may propose while the mover is absent.
    remedies: list[str]
    mover: str
    has_stand_in: bool
    stood_in_for: list[str]
    #: Whether the match has ended and no rematch has begun.
    is_at_the_end: bool
    rematch_url: str | None
    #: Set while the next round has been dealt, and the reader has yet to play in it.
    call_to_next_round: str
    talk: Talk

    @staticmethod
    def of(seat: Seat) -> "Company":
        ballots = Ballot.on_each_matter(seat)
        remedies = [each for each in (Matter.STAND_IN, Matter.END) if ballots[each].may_ask]
        following = seat.following if seat.is_finished else None
        next_round = following if following and following.match_id == seat.match.id else None
        return Company(
            questions=[_question(ballot) for ballot in ballots.values() if ballot.is_open],
            refusals=[text for ballot in ballots.values() if (text := _refusal(ballot))],
            may_take_back=ballots[Matter.TAKE_BACK].may_ask,
            may_offer_rematch=ballots[Matter.REMATCH].may_ask,
            remedies=list(remedies),
            mover=seat.mover.shown_name,
            has_stand_in=bool(seat.player.level) and not seat.match.has_ended,
            stood_in_for=[
                player.shown_name
                for player in seat.players
                if player.has_stand_in and player != seat.player and not seat.is_finished
            ],
            is_at_the_end=seat.match.has_ended and following is None,
            rematch_url=following.get_absolute_url() if following and not next_round else None,
            call_to_next_round=_call_to(next_round, seat) if next_round else "",
            talk=Talk.at(seat),
        )


def add_company(seat: Seat, is_whole_page: bool, **signal: Any) -> dict[str, Any]:
    if not seat.match.is_by_link:
        return {}
    company = Company.of(seat)
    context: dict[str, Any] = {"company": company}
    if is_whole_page:
        context["private_path"] = private_path(seat.player)
    if is_whole_page or seat.is_finished:
        context["running_score"] = running_score(seat)
    if company.call_to_next_round:
        context["summons"] = company.call_to_next_round
    elif any(question.awaits_reader for question in company.questions):
        context |= {"summons": _("Your turn"), "is_waiting": False}
    elif company.questions:
        context |= {"summons": "", "is_waiting": True}
        if seat.is_finished:
            # The reader has said yes to a rematch, so the last yes takes them there.
            context["live_url"] = f"{seat.get_absolute_url()}?onward"
    return context


def _call_to(next_round: StoredRound, seat: Seat) -> str:
    moves_before_own = next_round.seat_of(seat.player) - next_round.moves.count()
    if seat.match.has_ended or moves_before_own < 0:
        return ""
    return _("The next round is dealt") if moves_before_own else _("Your turn in the next round")


def _question(ballot: Ballot) -> Proposal:
    seat, awaited = ballot.seat, ballot.awaited
    # With nobody awaited, the last voter has left or the server stopped: one more yes settles it.
    awaits_reader = seat.player in awaited or not awaited
    if awaits_reader:
        sentence = {
            Matter.TAKE_BACK: _("{asker} asks to take back their last move. Do you agree?"),
            Matter.STAND_IN: _("{asker} suggests that a bot plays until {mover} is back. Agreed?"),
            Matter.END: _("{asker} suggests ending the match, as {mover} has gone. Agreed?"),
            Matter.REMATCH: _("{asker} offers a rematch. Will you play?"),
        }[ballot.matter]
    else:
        sentence = {
            Matter.TAKE_BACK: _("Taking back: waiting for an answer from {awaited}."),
            Matter.STAND_IN: _("A bot for {mover}: waiting for an answer from {awaited}."),
            Matter.END: _("Ending the match: waiting for an answer from {awaited}."),
            Matter.REMATCH: _("Rematch: waiting for an answer from {awaited}."),
        }[ballot.matter]
    text = say(
        sentence,
        asker=ballot.asker and ballot.asker.shown_name,
        mover=seat.mover.shown_name,
        awaited=[player.shown_name for player in awaited],
    )
    return Proposal(ballot.matter, text, awaits_reader)


def _refusal(ballot: Ballot) -> str | None:
    if ballot.refuser is None or ballot.refuser == ballot.seat.player:
        return None
    sentence = {
        Matter.TAKE_BACK: _("{name} did not agree to take the move back."),
        Matter.REMATCH: _("{name} does not want a rematch just now."),
    }.get(ballot.matter, _("{name} would rather wait."))
    return say(sentence, name=ballot.refuser.shown_name)
