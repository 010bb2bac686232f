from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class TableConfig(AppConfig):
    name = "game.table"

    def ready(self) -> None:
        from game.table.personal_data import leave_every_table

        pre_delete.connect(leave_every_table, sender=settings.AUTH_USER_MODEL)
