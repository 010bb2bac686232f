"""Django's database sessions, stored under a hash of their key so that no row works as a cookie."""

from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

#: The length of the column that Django gives a key.
STORED_LENGTH = 40
RENEWED_AFTER = timedelta(days=1)


def stored_key(session_key: str | None) -> str:
    return sha256((session_key or "").encode()).hexdigest()[:STORED_LENGTH]


class SessionStore(db.SessionStore):
    _is_due_for_renewal = False

    def load(self) -> dict[str, Any]:
        row = self._row().filter(expire_date__gt=timezone.now()).first()
        if row is None:
            self._session_key = None
            return {}
        self._is_due_for_renewal = row.expire_date + RENEWED_AFTER < self._in_a_year()
        data: dict[str, Any] = self.decode(row.session_data)
        return data

    def exists(self, session_key: str) -> bool:
        return super().exists(stored_key(session_key))

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        row = super().create_model_instance(data)
        row.session_key = stored_key(row.session_key)
        return row

    def delete(self, session_key: str | None = None) -> None:
        super().delete(stored_key(session_key or self.session_key))

    def renew(self) -> bool:
        """Starts a loaded session's year afresh, once a day, and says whether it did."""
        return self._is_due_for_renewal and self._row().update(expire_date=self._in_a_year()) > 0

    def _row(self) -> Any:
        return self.model.objects.filter(session_key=stored_key(self.session_key))

    def _in_a_year(self) -> datetime:
        return timezone.now() + timedelta(seconds=self.get_session_cookie_age())
