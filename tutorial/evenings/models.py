"""An evening and its log. They are the host's, and are written under the evening's lock."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Self
from uuid import NAMESPACE_URL, UUID, uuid5

from django.conf import settings
from django.db import models
from django.db.models import F, Prefetch
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from game.rules.ruleset import Rules
from game.serving import limits
from game.wording.names import isolated
from tutorial.circles.models import Member
from tutorial.evenings import log
from tutorial.evenings.tournament import Tournament

#: None is easily taken for another, since a code may be typed on a television.
CODE_LETTERS, CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
CODE = f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}"
#: Tables may fill only a part of a log, so that the host can always finish the evening.
MOST_ENTRIES, MOST_ENTRIES_FOR_TABLES = 4000, 3000
#: For so long, the referee's page and its circle's lead to it.
RECENT = timedelta(days=7)
TOO_LONG = _("This tournament has grown too long. Start a new one.")
TOO_MANY_EVENINGS = _("You have too many tournaments. Delete an old one first.")


def code_from(chance: UUID) -> str:
    base = len(CODE_LETTERS)
    return "".join(CODE_LETTERS[chance.int // base**place % base] for place in range(CODE_LENGTH))


def id_of(code: str) -> UUID:
    """The id only shows an evening, and does not tell the code, which lets a table score."""
    return uuid5(NAMESPACE_URL, f"evening {code}")


class EveningQuerySet(models.QuerySet["Evening"]):
    def hosted_by(self, learner: int | None) -> Self:
        """Newest first."""
        return self.filter(host=learner).order_by("-started", "id")

    def room_for(self, learner: int) -> int:
        return limits.MOST_EVENINGS - self.hosted_by(learner).count()

    def with_first_entries(self) -> Self:
        firsts = Entry.objects.filter(number=0)
        return self.prefetch_related(Prefetch("entries", firsts, to_attr="first_entries"))

    def lock(self) -> list["Evening"]:
        """After any learner and match, and before any circle."""
        return list(self.order_by("pk").select_for_update(no_key=True))

    def versions(self) -> dict[UUID, int]:
        return dict(self.values_list("id", "version"))


class Evening(models.Model):
    id = models.UUIDField(primary_key=True)
    #: A host's phone must show it with no network, so it is stored as it is.
    code = models.CharField(max_length=CODE_LENGTH)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="evenings")
    #: Of each game.
    switches = models.JSONField()
    is_knockout = models.BooleanField()
    started = models.DateTimeField(default=timezone.now)
    #: The number of its entries, so that it means the same on the server and on the host's phone.
    version = models.PositiveIntegerField(default=0)
    #: The host, in the circle from which it was started and in which its games count.
    scorer = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="evenings")
    #: Its code was taken when it was loaded. If it meets its original, that one's links stay.
    has_a_new_code = models.BooleanField(default=False)

    first_entries: list["Entry"]

    objects = EveningQuerySet.as_manager()

    def __str__(self) -> str:
        return f"evening {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("evenings:host", args=[self.id])

    @property
    def room_path(self) -> str:
        return reverse("evenings:room", args=[self.code])

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_switches(self.switches)

    @property
    def team_size(self) -> int:
        return self.rules.players // self.rules.sides

    @property
    def is_recent(self) -> bool:
        return timezone.now() - self.started < RECENT

    @property
    def first_names(self) -> list[str]:
        """Of one that was read `with_first_entries`."""
        first = log.read(self.first_entries[0].event)
        return (
            [isolated(each.name) for each in first.guests] if isinstance(first, log.Listed) else []
        )

    def occasion_of(self, game: str) -> str:
        """For the game's score sheets. It lets them report, and leads back from any phone."""
        return f"{self.code}/{game}"

    def source_of(self, game: str) -> UUID:
        """An id for one of its games."""
        return uuid5(self.id, game)

    def events(self) -> list[log.Event]:
        return list(map(log.read, self.entries.values_list("event", flat=True)))

    def replay(self, events: Iterable[log.Event] | None = None) -> Tournament:
        if events is None:
            events = self.events()
        return Tournament(events, team_size=self.team_size, is_knockout=self.is_knockout)

    def append(self, entries: list["Entry"]) -> None:
        for entry in entries:
            entry.evening = self
            entry.match = entry.event.get("match")
        Entry.objects.bulk_create(entries)
        Evening.objects.filter(pk=self.pk).update(version=F("version") + len(entries))
        self.version += len(entries)


class Entry(models.Model):
    evening = models.ForeignKey(Evening, models.CASCADE, related_name="entries", db_index=False)
    #: How many entries its writer knew of. That keeps it after them, whatever the clocks say.
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=8)
    at = models.DateTimeField(default=timezone.now)
    event = models.JSONField()
    #: Repeated from an `Opened`, so that a match that ends can find its game.
    match = models.UUIDField(null=True, db_index=True)

    class Meta:
        ordering = ["number", "key"]
        constraints = [
            models.UniqueConstraint(fields=["evening", "number", "key"], name="entered_once")
        ]

    def __str__(self) -> str:
        return f"entry {self.number}"
