"""Set phrases, stored by key so that each reader has them in their own language."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from game.friends.models import Chat
from game.serving.locks import writing_for
from game.table.models import StoredMatch
from game.table.seats import Seat
from game.table.sitters import listed_name

PHRASES = {
    "hello": _("Hello!"),
    "well played": _("Well played!"),
    "lucky": _("What luck!"),
    "oops": _("Oops!"),
    "your turn": _("Your move, my friend"),
    "back soon": _("I will be right back"),
    "thanks": _("Thank you"),
    "good game": _("Good game!"),
}


@dataclass(frozen=True)
class Talk:
    #: Names and their phrases. Each stays until every seat has moved since.
    heard: list[tuple[str, str]]
    is_muted: bool

    @staticmethod
    def at(seat: Seat) -> "Talk":
        chats = Chat.objects.in_bulk([player.pk for player in seat.players])
        own = chats.get(seat.player.pk)
        if own and own.mutes_others:
            return Talk([], is_muted=True)
        heard = [
            (listed_name(player, seat.player), str(PHRASES[chat.phrase]))
            for player in seat.players
            if (chat := chats.get(player.pk))
            and chat.phrase
            and chat.round_number == seat.round.number
            and seat.turn - chat.turn < len(seat.players)
        ]
        return Talk(heard, is_muted=False)


def speak(seat: Seat, phrase: str) -> None:
    _set_chat(seat, phrase=phrase, round_number=seat.round.number, turn=seat.turn)


def mute_others(seat: Seat, is_muted: bool) -> None:
    _set_chat(seat, mutes_others=is_muted)


def _set_chat(seat: Seat, **facts: object) -> None:
    with writing_for(seat.learner):
        StoredMatch.objects.filter(id=seat.match.id).raise_version()
        Chat.objects.update_or_create(player=seat.player, defaults=facts)
