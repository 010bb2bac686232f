from functools import cache
from typing import TypeVar

from django.db import connection
from django.db.models import Model

M = TypeVar("M", bound=Model)


def row_of(model: type[M], *, lock: bool = False, **columns: object) -> M | None:
    """The row with these column values, for lookups that every answer makes.

    Building a queryset costs several times what the database takes to answer one of these.
    """
    sql = _select(model._meta.db_table, tuple(columns))
    if lock and connection.features.has_select_for_update:
        sql += " FOR UPDATE"
    return next(iter(model._default_manager.raw(sql, list(columns.values()))), None)


@cache
def _select(table: str, columns: tuple[str, ...]) -> str:
    return f"SELECT * FROM {table} WHERE {' AND '.join(f'{column} = %s' for column in columns)}"
