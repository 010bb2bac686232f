"""What is kept about a learner's games with friends. It all hangs on the table's rows."""

from typing import Any

from game.friends.models import Invitation, Voice, Vote


def merge(guest: int, account: int) -> None:
    """Nothing here names a learner: it follows the players, which the table hands over."""


def export(learner: int | None) -> dict[str, Any]:
    invitations = Invitation.objects.seating(learner)
    votes, voices = Vote.objects.cast_by(learner), Voice.objects.of(learner)
    return {
        "invitations": list(invitations.values("match", "expires")),
        "votes": list(votes.values("round", "turn", "matter", "agrees")),
        "talk": list(voices.values("player__match", "phrase", "mutes_others")),
    }
