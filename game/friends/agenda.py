"""A learner's games with friends, as rows for the home page and the lobby."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from game.friends.models import Invitation, Matter, Vote
from game.table.models import GameKind, Participation, Player, StoredMatch
from game.wording.sentences import say


@dataclass(frozen=True)
class AgendaItem:
    url: str
    title: str
    status: str
    awaits_reader: bool


def agenda(learner: int | None, kinds: Set[GameKind] | None = None) -> list[AgendaItem]:
    """Those that wait for the learner come first. `kinds` are the learner's, if already read."""
    if learner is None:
        return []
    if kinds is None:
        kinds = Player.objects.kinds_of(learner)
    by_link = [kind for kind in kinds if kind.way == StoredMatch.Way.BY_LINK]
    entries: list[AgendaItem] = []
    if any(kind.is_dealt and not kind.has_ended for kind in by_link):
        entries += _games(learner)
    if any(kind.is_dealt and kind.has_ended for kind in by_link):
        entries += _rematches(learner)
    if any(not kind.is_dealt and not kind.has_ended for kind in by_link):
        entries += _invitations(learner)
    by_address = {entry.url: entry for entry in sorted(entries, key=_awaits_reader)}
    return sorted(by_address.values(), key=_awaits_reader, reverse=True)


def _awaits_reader(entry: AgendaItem) -> bool:
    return entry.awaits_reader


def _games(learner: int) -> Iterator[AgendaItem]:
    parts = Participation.objects.of(learner).by_link().going_on().with_turn()
    for part in parts.prefetch_related("round__match__players").latest_of_each_match():
        stored, turn = part.round, part.turn
        if part.place is not None:
            status, awaits_reader = _("Next round"), True
        elif stored.is_paused:
            votes = Vote.objects.at(stored, turn).on(Matter.TAKE_BACK).filter(agrees=True)
            awaits_reader = not votes.cast_by(learner).exists()
            status = _("They are waiting for you") if awaits_reader else _("Waiting")
        else:
            awaits_reader = stored.mover_at(turn).learner_id == learner
            status = _("Your turn") if awaits_reader else _("Waiting")
        yield AgendaItem(
            stored.get_absolute_url(), _title(stored.match, learner), status, awaits_reader
        )


def _rematches(learner: int) -> Iterator[AgendaItem]:
    for offer in Vote.objects.rematches_offered_to(learner):
        title = _title(offer.round.match, learner)
        yield AgendaItem(offer.round.get_absolute_url(), title, _("Rematch offered"), True)


def _invitations(learner: int) -> Iterator[AgendaItem]:
    invitations = Invitation.objects.open().seating(learner)
    for invitation in invitations.prefetch_related("match__players"):
        players = invitation.match.players.all()
        is_host = any(each.first_seat == 0 and each.learner_id == learner for each in players)
        is_ready = is_host and all(each.is_person for each in players)
        status = _("Deal the cards") if is_ready else _("Not started")
        url = reverse("friends:room", args=[invitation.pk])
        yield AgendaItem(url, _title(invitation.match, learner), status, is_ready)


def _title(match: StoredMatch, learner: int) -> str:
    players = match.players.all()
    names = [each.shown_name for each in players if each.learner_id not in (None, learner)]
    return say(_("With {names}"), names=names) if names else _("Your table for friends")
