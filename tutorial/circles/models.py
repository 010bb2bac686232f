"""A circle, its members and the results of their games. All are written under the circle's lock."""

import uuid
from datetime import timedelta
from typing import NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.friends.room import Person
from game.rules.ruleset import Rules
from game.table.models import StoredMatch
from game.wording.names import isolated
from game.wording.reading.names import LONGEST_STORED_NAME, likeness

CODE_DIGITS = 9
#: A page in view says so every 50 seconds, and one such word may be lost.
AWAY_AFTER = timedelta(minutes=2)
#: After that a member may take the circle over, or a keeper's lost phone would freeze it for good.
KEEPER_MAY_BE_GONE_FOR = timedelta(weeks=2)
#: An invitation lasts for weeks, but is the circle's table only so long after someone sat down.
CALL_LASTS = timedelta(minutes=30)


def new_code() -> str:
    while True:
        code = get_random_string(CODE_DIGITS, "0123456789")
        if not Circle.objects.filter(code=code).exists():
            return code


def new_secret() -> str:
    return get_random_string(16)


class CircleQuerySet(models.QuerySet["Circle"]):
    def lock(self) -> list["Circle"]:
        """After any learner and match, and in the order of their keys."""
        return list(self.order_by("pk").select_for_update(no_key=True))

    def raise_versions(self) -> None:
        self.update(version=F("version") + 1)

    def ring(self) -> None:
        self.update(rings=F("rings") + 1)


class Circle(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    #: As it was typed. A circle that was made from a game has none.
    name = models.CharField(max_length=LONGEST_STORED_NAME, null=True)
    #: Its usual rules.
    switches = models.JSONField()
    #: The code, and the secret in the link, only let someone ask to join.
    code = models.CharField(max_length=CODE_DIGITS, unique=True)
    secret = models.CharField(max_length=16, unique=True)
    made = models.DateTimeField(default=timezone.now)
    #: The latest table that was opened from it, and when someone last sat down there.
    table = models.ForeignKey(StoredMatch, models.SET_NULL, null=True, related_name="+")
    called_at = models.DateTimeField(null=True)
    #: The circle's own page waits for this to rise. Its members' other pages wait for `rings`,
    #: which rises far less often, and which they name by `bell`.
    version = models.PositiveIntegerField(default=0)
    bell = models.UUIDField(unique=True, default=uuid.uuid4)
    rings = models.PositiveIntegerField(default=0)

    objects = CircleQuerySet.as_manager()

    def __str__(self) -> str:
        return f"circle {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("circles:circle", args=[self.id])

    @property
    def join_path(self) -> str:
        return reverse("circles:join", args=[self.secret])

    @property
    def title(self) -> str:
        return isolated(self.name) if self.name else _("Our circle")

    @property
    def is_calling(self) -> bool:
        return self.called_at is not None and timezone.now() - self.called_at < CALL_LASTS

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_switches(self.switches)

    @property
    def code_in_threes(self) -> str:
        return " ".join(self.code[start : start + 3] for start in range(0, CODE_DIGITS, 3))


class MemberQuerySet(models.QuerySet["Member"]):
    def of(self, learner: int | None) -> Self:
        return self.filter(learner=learner) if learner else self.none()

    def inside(self) -> Self:
        return self.filter(state=Member.State.INSIDE)

    def not_gone(self) -> Self:
        return self.exclude(state=Member.State.GONE)


class Score(NamedTuple):
    """Between two members, as the first has it."""

    won: int = 0
    lost: int = 0


class Member(models.Model):
    class State(models.TextChoices):
        #: Until the keeper agrees.
        ASKING = "asking"
        #: Into a circle that was made from their game, until they agree.
        INVITED = "invited"
        INSIDE = "inside"
        #: It has no learner, name or face, and only keeps the others' results whole.
        GONE = "gone"

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members", db_index=False)
    #: Null for a name that the keeper listed, until someone joins under it.
    learner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    state = models.CharField(max_length=8, choices=State)
    is_keeper = models.BooleanField(default=False)
    #: As it was typed. Whoever made the circle may have given none.
    name = models.CharField(max_length=LONGEST_STORED_NAME, null=True)
    face = models.CharField(max_length=16, null=True)
    joined = models.DateTimeField(default=timezone.now)
    last_seen = models.DateTimeField(null=True)

    # The rest follows from the results, and is kept so that no page has to count them.
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    #: A `Score` for each opponent, by their key.
    scores = models.JSONField(default=dict)
    #: Their latest opponent who is still in the circle.
    rival = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    last_played = models.DateTimeField(null=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["circle", "learner"], name="one_place_a_circle"),
            models.UniqueConstraint(
                fields=["circle"], condition=Q(is_keeper=True), name="one_keeper_a_circle"
            ),
        ]

    def __str__(self) -> str:
        return f"member {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("circles:member", args=[self.circle_id, self.pk])

    @property
    def is_inside(self) -> bool:
        return self.state == self.State.INSIDE

    @property
    def is_asking(self) -> bool:
        return self.state == self.State.ASKING

    @property
    def is_invited(self) -> bool:
        return self.state == self.State.INVITED

    @property
    def is_here(self) -> bool:
        return self.last_seen is not None and timezone.now() - self.last_seen < AWAY_AFTER

    @property
    def plain_name(self) -> str:
        if self.state == self.State.GONE:
            return _("Someone who left")
        return self.name or (_("A friend") if self.is_invited else _("The host"))

    @cached_property
    def name_key(self) -> str:
        """Kept, since letting a class in compares every name with every other."""
        return likeness(self.plain_name)

    @property
    def shown_name(self) -> str:
        return isolated(self.plain_name)

    @property
    def is_long_gone(self) -> bool:
        return timezone.now() - (self.last_seen or self.joined) > KEEPER_MAY_BE_GONE_FOR

    @property
    def at_a_table(self) -> Person:
        return Person(self.plain_name, self.face)

    @property
    def person(self) -> Person:
        return Person(self.name, self.face)

    def score_against(self, other: "Member") -> Score:
        return Score(*self.scores.get(str(other.pk), ()))


class Lineup(models.Model):
    """Says which members these names are, in the scorer's games on one phone and on sheets."""

    scorer = models.ForeignKey(Member, models.CASCADE, related_name="lineups")
    #: A hash of the names, in their sorted order, and the members' keys in the same order.
    names_key = models.CharField(max_length=64)
    members = models.JSONField()
    #: It holds for games that begin after this, until a later one has the same names.
    since = models.DateTimeField()

    def __str__(self) -> str:
        return f"lineup {self.pk}"


class Result(models.Model):
    """A match that someone won. It outlasts the game or sheet, which its owner may delete."""

    class Way(models.TextChoices):
        BY_LINK = "link", gettext_lazy("By link")
        ON_ONE_PHONE = "one phone", gettext_lazy("On one phone")
        ON_A_SHEET = "sheet", gettext_lazy("With real cards")
        IN_A_TOURNAMENT = "evening", gettext_lazy("In a tournament")

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="results", db_index=False)
    #: The match, sheet or evening's game. A sheet may hold several matches, numbered by round.
    source = models.UUIDField()
    number = models.PositiveSmallIntegerField(default=0)
    way = models.CharField(max_length=16, choices=Way)
    ended = models.DateTimeField(default=timezone.now)
    #: Whose phone or sheet it was.
    scorer = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    is_struck_out = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["circle", "ended"], name="results_in_order")]
        constraints = [
            models.UniqueConstraint(
                fields=["source", "circle", "number"], name="one_result_a_match"
            )
        ]

    def __str__(self) -> str:
        return f"result {self.pk}"

    @property
    def winners(self) -> list[str]:
        return [each.member.shown_name for each in self.places.all() if each.has_won]

    @property
    def losers(self) -> list[str]:
        return [each.member.shown_name for each in self.places.all() if not each.has_won]


class Place(models.Model):
    result = models.ForeignKey(Result, models.CASCADE, related_name="places", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="places")
    has_won = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["result", "member"], name="one_place_a_result")
        ]

    def __str__(self) -> str:
        return f"member {self.member_id} in result {self.result_id}"
