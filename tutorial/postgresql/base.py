"""PostgreSQL's own timeouts are kept by its server, so they are no help when that is frozen."""

import threading
from typing import Any

import psycopg
from django.core.signals import request_finished, request_started
from django.db.backends.postgresql import base
from django.dispatch import receiver
from psycopg.pq import TransactionStatus

from tutorial.environment import DATABASE_PATIENCE


class _ThisRequest(threading.local):
    #: None outside a request, since a migration or a backup may take as long as it needs.
    patience: float | None = None
    has_given_up = False


_request = _ThisRequest()


@receiver([request_started, request_finished])
def _note_request(signal: object, **_details: Any) -> None:
    _request.patience = DATABASE_PATIENCE if signal is request_started else None
    _request.has_given_up = False


def _give_up() -> None:
    _request.has_given_up = _request.patience is not None


class _ImpatientConnection(psycopg.Connection[Any]):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or _request.patience)
        except psycopg.OperationalError:
            if self.pgconn.transaction_status == TransactionStatus.ACTIVE:
                _give_up()
                self.close()
            raise


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if _request.has_given_up:
            raise psycopg.OperationalError("it did not answer in time")
        try:
            return _ImpatientConnection.connect(**conn_params)
        except psycopg.OperationalError:
            _give_up()
            raise
