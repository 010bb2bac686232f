"""Who is at a table. A page in view says so every 25 seconds, and a move says so too."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from game.serving.locks import writing_for
from game.table.models import Player, StoredMatch

#: Long enough for one word from the page to be lost.
AWAY_AFTER = timedelta(seconds=60)
#: So soon after a move, a word from the page is not worth a write.
JUST_SEEN = timedelta(seconds=8)
LONG_GONE_AFTER = timedelta(minutes=5)


def is_there(player: Player) -> bool:
    return player.state == Player.State.PERSON and timezone.now() - player.last_seen < AWAY_AFTER


def long_gone(match: StoredMatch, players: Iterable[Player]) -> set[int]:
    """The keys of those not seen for five minutes, in which nobody has moved either."""
    since = timezone.now() - LONG_GONE_AFTER
    people = (each for each in players if each.state == Player.State.PERSON)
    return {each.pk for each in people if max(each.last_seen, match.last_moved) <= since}


def attendance(match: StoredMatch, players: Iterable[Player]) -> str:
    """A letter a seat. Time changes it but raises no version, so a page compares it as well."""
    seated = sorted(players, key=lambda each: each.first_seat)
    gone = long_gone(match, seated)
    return "".join("t" if is_there(each) else "g" if each.pk in gone else "a" for each in seated)


def _was_just_seen(player: Player) -> bool:
    """Since the deal too, so that `last_seen` tells who has missed it."""
    has_seen_the_deal = not player.last_dealt or player.last_seen >= player.last_dealt
    return has_seen_the_deal and timezone.now() - player.last_seen < JUST_SEEN


def note(learner: int, match: StoredMatch, players: Iterable[Player]) -> bool:
    """Says whether it wrote. Someone who is back takes their seat from its bot, and all hear."""
    own = [each for each in players if each.learner_id == learner]
    if all(_was_just_seen(each) and not each.level for each in own):
        return False
    rows = Player.objects.filter(match=match, learner=learner)
    with writing_for(learner):
        if any(each.level or not is_there(each) for each in own):
            StoredMatch.objects.filter(id=match.id).raise_version()
            rows.update(last_seen=timezone.now(), level=None)
        else:
            rows.update(last_seen=timezone.now())
    return True


def note_move(match: StoredMatch, mover: Player) -> None:
    """The caller holds the match's lock."""
    if match.mode.is_live:
        match.last_moved = mover.last_seen = timezone.now()
        match.save(update_fields=["last_moved"])
        mover.save(update_fields=["last_seen"])
