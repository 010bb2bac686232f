import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from game.rules.record import FORMAT, Record, replay
from game.rules.round import Round


class Game(models.Model):
    """One round against bots, stored as the facts that it is replayed from."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="games")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules = models.JSONField()
    scores_before = models.JSONField()
    deck = models.CharField(max_length=155)
    seat = models.PositiveSmallIntegerField()
    #: Empty for a round that was loaded from a record.
    level = models.CharField(max_length=16, blank=True)
    #: The same for all rounds of a match.
    match = models.UUIDField(default=uuid.uuid4, db_index=True)
    tutor = models.BooleanField(default=False)
    memory = models.BooleanField(default=False)
    helped = models.BooleanField(default=False)
    previous = models.OneToOneField("self", models.SET_NULL, null=True, related_name="next")
    started = models.DateTimeField(default=timezone.now)
    #: Where the owner's side finished, from 0; null while the round goes on.
    place = models.PositiveSmallIntegerField(null=True)
    #: Whether the round has ended with its match still undecided.
    match_goes_on = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["owner", "place", "started"])]

    def __str__(self) -> str:
        return f"game {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("table:game", args=[self.id])

    def stored_moves(self) -> list[str]:
        return [stored.move for stored in self.moves.all()]

    def replay(self) -> Round:
        return replay(
            Record(
                format=self.format,
                rules=self.rules,
                scores_before=self.scores_before,
                deck=self.deck,
                moves=self.stored_moves(),
            )
        )


class GameMove(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    turn = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=140)

    class Meta:
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_move_a_turn")]

    def __str__(self) -> str:
        return self.move
