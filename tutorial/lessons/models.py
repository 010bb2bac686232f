from django.conf import settings
from django.db import models
from django.utils import timezone


class Completion(models.Model):
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    lesson = models.SlugField(db_index=False)
    done_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "lesson"], name="done_once")]

    def __str__(self) -> str:
        return self.lesson
