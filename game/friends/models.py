"""What a match needs only because several people play it."""

from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from game.table.models import Player, StoredMatch, StoredRound

INVITATION_LASTS = timedelta(weeks=2)


def in_two_weeks() -> datetime:
    return timezone.now() + INVITATION_LASTS


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def open(self) -> Self:
        return self.filter(
            expires__gt=timezone.now(),
            match__ending=StoredMatch.Ending.NOT_YET,
            match__players__first_seat=0,
            match__players__state=Player.State.PERSON,
        )

    def dead(self) -> Self:
        return self.exclude(pk__in=self.open())

    def seating(self, learner: int | None) -> Self:
        """The newest first."""
        seats = Player.objects.of(learner).filter(last_dealt=None)
        return self.filter(match__in=seats.values("match")).order_by("-expires")


class Invitation(models.Model):
    """A match whose cards are not dealt yet. Its host has the first seat."""

    match = models.OneToOneField(StoredMatch, models.CASCADE, primary_key=True)
    expires = models.DateTimeField(default=in_two_weeks)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"invitation to match {self.pk}"


class Matter(models.TextChoices):
    TAKE_BACK = "take back"
    STAND_IN = "stand in"
    END = "end"
    REMATCH = "rematch"


class VoteQuerySet(models.QuerySet["Vote"]):
    def at(self, stored: StoredRound, turn: int) -> Self:
        """Whoever asked comes first."""
        return self.filter(round=stored, turn=turn).order_by("pk")

    def cast_by(self, learner: int | None) -> Self:
        return self.filter(player__learner=learner or 0).order_by("pk")

    def on(self, matter: Matter) -> Self:
        return self.filter(matter=matter)

    def rematches_offered_to(self, learner: int) -> Self:
        """Those that the learner has not answered."""
        seats = Player.objects.of(learner).by_link()
        offers = self.on(Matter.REMATCH).filter(
            agrees=True, player__match__in=seats.values("match")
        )
        if not offers.exists():
            return self.none()
        answered = self.on(Matter.REMATCH).cast_by(learner).values("round")
        offers = offers.exclude(round__match__players__state=Player.State.GONE)
        return offers.exclude(round__in=answered).select_related("round__match")


class Vote(models.Model):
    """One person's yes or no to a matter that needs everyone's consent. It lasts for its turn."""

    round = models.ForeignKey(StoredRound, models.CASCADE, related_name="votes", db_index=False)
    turn = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="votes")
    matter = models.CharField(max_length=16, choices=Matter)
    agrees = models.BooleanField()
    #: Whose move a no keeps on the table. Null where it stands against whoever asks.
    against = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    cast_at = models.DateTimeField(default=timezone.now)

    objects = VoteQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "player", "matter", "against"], name="one_no_an_asker"
            ),
            models.UniqueConstraint(
                fields=["round", "player", "matter"],
                condition=Q(against=None),
                name="one_vote_a_matter",
            ),
        ]

    def __str__(self) -> str:
        return f"{'for' if self.agrees else 'against'} {self.matter}"


class ChatQuerySet(models.QuerySet["Chat"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(player__learner=learner or 0).order_by("pk")


class Chat(models.Model):
    """A player's latest phrase, and whether they hear the others'."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    phrase = models.CharField(max_length=16, null=True)
    #: When it was said: the round's number, and the turn.
    round_number = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(default=0)
    mutes_others = models.BooleanField(default=False)

    objects = ChatQuerySet.as_manager()

    def __str__(self) -> str:
        return f"chat of player {self.pk}"
