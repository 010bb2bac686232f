from datetime import date
from typing import NoReturn, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from game.wording.reading.names import LONGEST_STORED_NAME
from tutorial.learners.credentials import name_key

NAME_LENGTH = 30


class LearnerQuerySet(models.QuerySet["Learner"]):
    def named(self, typed: str) -> Self:
        return self.filter(name_key=name_key(typed))

    def guests(self) -> Self:
        return self.filter(name_key=None)

    def guest_with(self, key: str) -> tuple[int, date] | None:
        """Their id and last active day."""
        return next(iter(self.filter(guest_key=key).values_list("pk", "last_active")), None)

    def idle_since(self, day: date) -> Self:
        return self.filter(last_active__lt=day)


class LearnerManager(BaseUserManager["Learner"]):
    def get_by_natural_key(self, username: str | None) -> "Learner":
        return self.get(name_key=name_key(username or ""))

    def create_superuser(self, **fields: object) -> NoReturn:
        raise ValidationError("This site has no admin pages, and so no superusers.")


class Learner(AbstractBaseUser):
    """Owns all that one person stores. A guest has a `guest_key`; an account has a name."""

    #: As it was typed.
    name = models.CharField(max_length=LONGEST_STORED_NAME, blank=True)
    #: The name through the normaliser, so that علي signs in as علی.
    name_key = models.CharField(max_length=4 * NAME_LENGTH, unique=True, null=True)
    guest_key = models.CharField(max_length=64, unique=True, null=True)
    recovery_code = models.CharField(max_length=128, blank=True)
    #: What the code is worked out from, only until its owner says that they have kept it.
    recovery_seed = models.CharField(max_length=128, blank=True, db_default="")
    joined = models.DateTimeField(default=timezone.now)
    #: The last day on which a guest came.
    last_active = models.DateField(default=timezone.localdate)

    objects = LearnerManager.from_queryset(LearnerQuerySet)()

    USERNAME_FIELD = "name_key"

    def __str__(self) -> str:
        return self.name or f"guest {self.pk}"

    @property
    def is_guest(self) -> bool:
        return self.name_key is None


class Phone(models.Model):
    """A browser that keeps a copy of the site, and syncs it with this learner."""

    #: The hash of the secret that the copy made for itself.
    key = models.CharField(max_length=64, primary_key=True)
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="phones")
    first_synced = models.DateTimeField(default=timezone.now)
    #: The number of its latest parcel of changes, and what was answered to each of them.
    parcel = models.PositiveIntegerField(default=0)
    receipts = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"phone {self.key[:8]}"


class ErasedPhone(models.Model):
    """Its learner deleted their data, so it must do so too. It leads to nobody."""

    key = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return f"erased phone {self.key[:8]}"
