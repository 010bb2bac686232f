from datetime import datetime, timedelta
from typing import Self

from django.db import models
from django.utils import timezone


class UsageQuerySet(models.QuerySet["Usage"]):
    def count_one(self, key: str, most: int, now: datetime) -> bool:
        """False if the key has no open window, or has used it up."""
        within_limit = self.filter(key=key, ends__gt=now, count__lt=most)
        return within_limit.update(count=models.F("count") + 1) > 0

    def open_window(self, key: str, now: datetime, ends: datetime) -> None:
        """Unless one is open."""
        self.bulk_create([Usage(key=key, ends=ends)], ignore_conflicts=True)
        self.filter(key=key, ends__lte=now).update(count=0, ends=ends)

    def is_used_up(self, key: str, most: int) -> bool:
        return self.filter(key=key, count__gte=most).exists()

    def ended(self) -> Self:
        return self.filter(ends__lt=timezone.now())


class Usage(models.Model):
    """How often something was done in the current window of a rate limit."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    ends = models.DateTimeField(db_index=True)

    objects = UsageQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.count} until {self.ends}"


class ReceiptQuerySet(models.QuerySet["Receipt"]):
    def older_than(self, age: timedelta) -> Self:
        return self.filter(received__lt=timezone.now() - age)


class Receipt(models.Model):
    """Where a form led, kept in case its reply is lost and the page sends it again."""

    key = models.CharField(max_length=64, primary_key=True)
    received = models.DateTimeField(default=timezone.now, db_index=True)
    #: The redirect and its cookies, encrypted. Null while the form is being handled.
    reply = models.BinaryField(null=True)

    objects = ReceiptQuerySet.as_manager()

    def __str__(self) -> str:
        return f"receipt of {self.received}"
