"""The two ways in which people play each other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.friends.conversation import Conversation
from game.friends.private_links import private_path
from game.rules.cards import NO_CARDS
from game.serving.requests import SiteRequest, wants_fragment
from game.table.models import Player
from game.table.modes import Mode
from game.table.pictures import TablePicture
from game.table.point_of_view import PointOfView
from game.table.seats import Seat
from game.table.shown_position import ShownPosition
from game.table.sitters import Sitter, among_people, as_the_reader, listed_name, with_presence


@dataclass(frozen=True, kw_only=True)
class FriendsPicture(TablePicture):
    """With what the others say and ask."""

    template = "friends/_board.html"

    conversation: Conversation
    game_id: UUID
    undos: int

    @property
    def asks_about_an_absence(self) -> bool:
        """If so it holds forms of its own, and must not stand in one."""
        conversation = self.conversation
        return conversation.asks_about_an_absence and not (
            conversation.take_back or self.scene.is_own_turn
        )

    @property
    def has_long_talk(self) -> bool:
        return (
            super().has_long_talk or self.asks_about_an_absence or bool(self.conversation.take_back)
        )

    def context(self) -> dict[str, Any]:
        more = {"conversation": self.conversation, "game_id": self.game_id, "undos": self.undos}
        return super().context() | more


@dataclass(frozen=True, kw_only=True)
class PassedRoundPicture(TablePicture):
    template = "friends/_passed_round.html"

    is_covered: bool


class AmongPeople(Mode):
    is_among_people = True

    def around(self, players: Sequence[Player], *, with_names: bool = True) -> list[Sitter]:
        reader, *others = players
        first = among_people if self.is_impersonal else as_the_reader
        return [
            first(reader, with_name=with_names),
            *(among_people(each, with_name=with_names) for each in others),
        ]


class ByLink(AmongPeople):
    is_live = True

    def sitters(self, seat: PointOfView, *, with_names: bool = True) -> dict[int, Sitter]:
        """While the round goes on, it tells who is away."""
        sitters = super().sitters(seat, with_names=with_names)
        for number, player in enumerate(seat.players):
            if number != seat.number and not seat.is_finished:
                sitters[number] = with_presence(sitters[number], player)
        return sitters

    def on_the_page(
        self, request: SiteRequest, seat: Seat, picture: TablePicture
    ) -> dict[str, Any]:
        conversation, url = Conversation.of(seat, picture.scene), seat.get_absolute_url()
        summons, is_waiting = _what_is_awaited(seat, conversation)
        # Whoever has said yes to a rematch is taken there by the last yes. It may begin while this
        # is drawn, so whoever was waiting for it goes on asking.
        awaits_a_rematch = (seat.is_finished and is_waiting) or "onward" in request.GET
        context = {
            "conversation": conversation,
            "picture": FriendsPicture(
                **vars(picture),
                conversation=conversation,
                game_id=seat.round.id,
                undos=seat.round.undos,
            ),
            "players": seat.players,
            "summons": summons,
            "is_waiting": is_waiting,
            "live_url": f"{url}?onward" if awaits_a_rematch else url,
        }
        if not wants_fragment(request):
            context["private_path"] = private_path(seat.player)
        if not wants_fragment(request) or seat.is_finished:
            context["running_score"] = running_score(seat)
        return context


def _what_is_awaited(seat: Seat, conversation: Conversation) -> tuple[str, bool]:
    """What calls the reader to the table, if anything does, and whether they wait for others."""
    if conversation.onward:
        return conversation.onward.news, False
    if any(question.awaits_reader for question in conversation.questions):
        return _("Your turn"), False
    if seat.is_to_move and not conversation.questions:
        return _("Your turn"), False
    return "", bool(conversation.questions) or not seat.is_finished


class OnOnePhone(AmongPeople):
    """Every seat belongs to the phone's learner."""

    title = gettext_lazy("On one phone")
    buttons = Mode.buttons | {"uncover"}
    is_impersonal = True

    def who_may_resign(self, seat: PointOfView) -> list[Player]:
        return sorted(seat.players, key=attrgetter("number"))

    def on_the_page(
        self, request: SiteRequest, seat: Seat, picture: TablePicture
    ) -> dict[str, Any]:
        # Only a POST that names this very turn sees a hand. So Back never does.
        is_covered = not ShownPosition.named_in(request.POST).is_current(seat)
        if is_covered:
            scene = replace(picture.scene, view=replace(seat.view(), hand=NO_CARDS))
            picture = replace(picture, scene=scene, hand=(), picking=None)
        people = [each for each in seat.players if each.is_person and seat.state.is_over]
        return {
            "scene": picture.scene,
            "picture": PassedRoundPicture(**vars(picture), is_covered=is_covered),
            "reviewers": [(each.first_seat, each.shown_name) for each in people],
            # The seats have turned since the page that would act the moves out.
            "acts_out": False,
        }


def running_score(seat: Seat) -> list[tuple[str, int]]:
    """Names and wins, the reader's first. Empty until one such match has been won.

    A match in which a bot played for someone is no win of theirs.
    """
    around = seat.players[seat.number :] + seat.players[: seat.number]
    people = {player.learner_id: player for player in around if player.learner_id}
    if len(people) < 2 or not (wins := Counter(Player.objects.wins_among(people))):
        return []
    return [(listed_name(each, seat.player), wins[learner]) for learner, each in people.items()]
