from typing import NoReturn

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from game.language.reading import squeeze

NAME_LENGTH = 30


class LearnerManager(BaseUserManager["Learner"]):
    def get_by_natural_key(self, username: str | None) -> "Learner":
        return self.get(name_key=squeeze(username or ""))

    def create_superuser(self, **fields: object) -> NoReturn:
        raise ValidationError("This site has no admin pages, and so no superusers.")


class Learner(AbstractBaseUser):
    """Owns all that one person stores. A guest has a `guest_key`; an account has a name."""

    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: The name through the normaliser, so that علي signs in as علی.
    name_key = models.CharField(max_length=4 * NAME_LENGTH, unique=True, null=True)
    guest_key = models.CharField(max_length=64, unique=True, null=True)
    recovery_code = models.CharField(max_length=128, blank=True)
    joined = models.DateTimeField(default=timezone.now)
    #: The last day on which a guest stored anything.
    last_active = models.DateField(default=timezone.localdate)

    objects = LearnerManager()

    USERNAME_FIELD = "name_key"

    def __str__(self) -> str:
        return self.name or f"guest {self.pk}"
