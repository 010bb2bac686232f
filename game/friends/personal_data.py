"""What is kept about a learner's games with friends. It all hangs on the table's rows."""

from typing import Any

from game.friends.models import Chat, Invitation, Vote
from game.serving.batches import each_of


def export(learner: int | None) -> dict[str, Any]:
    invitations = Invitation.objects.seating(learner)
    votes, chats = Vote.objects.cast_by(learner), Chat.objects.of(learner)
    return {
        "invitations": each_of(invitations.values("match", "expires")),
        "votes": each_of(
            votes.values("round", "turn", "matter", "agrees", "against__number", "cast_at")
        ),
        "talk": each_of(chats.values("player__match", "phrase", "mutes_others")),
    }
