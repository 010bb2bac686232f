from django.conf import settings
from django.db import models


class Completion(models.Model):
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    lesson = models.SlugField(db_index=False)
    done_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "lesson"], name="done_once")]

    def __str__(self) -> str:
        return self.lesson
