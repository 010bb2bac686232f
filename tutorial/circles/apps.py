from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class CirclesConfig(AppConfig):
    name = "tutorial.circles"

    def ready(self) -> None:
        from tutorial.circles.personal_data import leave_every_circle

        pre_delete.connect(leave_every_circle, sender=settings.AUTH_USER_MODEL)
