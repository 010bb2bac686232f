"""What a copy of the site knows of its sync. On the server these tables stay empty."""

import secrets
from typing import Self

from django.db import models


def new_secret() -> str:
    return secrets.token_urlsafe(32)


class Copy(models.Model):
    """The one row that describes this copy."""

    #: By which the server tells it from the learner's other phones.
    secret = models.CharField(max_length=64, default=new_secret)
    #: A service worker neither sees nor sets the browser's, so the copy has cookies of its own.
    cookies = models.JSONField(default=dict)
    #: The latest parcel of changes. It is sent again, unchanged, until it has been answered.
    parcel = models.PositiveIntegerField(default=0)
    outbox = models.JSONField(default=list)
    #: The one that last ran here.
    release = models.CharField(max_length=16, default="")
    has_synced = models.BooleanField(default=False)
    #: It must ask what has changed on the server.
    must_look = models.BooleanField(default=True)
    #: It has yet to get what its learner had already, so the server's pages are better.
    is_behind = models.BooleanField(default=True)
    #: The browser may be somebody else's now, so nothing is shown.
    is_locked = models.BooleanField(default=False)
    has_games_with_friends = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"copy at parcel {self.parcel}"

    @classmethod
    def here(cls) -> Self:
        return cls.objects.get_or_create(pk=1)[0]

    @property
    def has_unsent(self) -> bool:
        return bool(self.outbox) or Tracked.objects.filter(is_changed=True).exists()

    @property
    def has_something_to_lose(self) -> bool:
        return self.has_unsent or Tracked.objects.exclude(refusal="").exists()


class Tracked(models.Model):
    """How one fact stands between the copy and the server."""

    kind = models.CharField(max_length=16)
    key = models.CharField(max_length=420)
    #: The server's mark of the version that ours went on from, if it did.
    base = models.BigIntegerField(null=True)
    #: The server's mark when we last heard. Null if it has no such fact.
    latest = models.BigIntegerField(null=True)
    is_changed = models.BooleanField(default=False, db_default=False)
    #: The server's version is to take the place of ours.
    is_wanted = models.BooleanField(default=False, db_default=False)
    #: Why the server would not have ours, in the reader's words.
    refusal = models.TextField(default="", db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="tracked_once")]
        indexes = [
            models.Index(fields=["kind"], name="to_send", condition=models.Q(is_changed=True)),
            models.Index(fields=["kind"], name="to_fetch", condition=models.Q(is_wanted=True)),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"
