"""The few plain queries that every move makes. The ORM takes several times longer to build one than to run it."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Callable[..., Any]]]:
    """What the ORM would do to each column on reading, such as giving a time its zone."""
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        (at, column, convert)
        for at, column in enumerate(field.cached_col for field in _fields(model).values())
        for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
    ]


def _equal(names: Sequence[str], joiner: str) -> str:
    return joiner.join(f'"{name}" = %s' for name in names)


def fetch(model: type[Row], **equal: int | str) -> list[Row]:
    """The rows with these values, in no particular order, whatever the model's manager would hide."""
    connection, names = connections[DEFAULT_DB_ALIAS], list(_fields(model))
    columns = '", "'.join(names)
    with connection.cursor() as cursor:
        where = _equal(list(equal), " AND ")
        cursor.execute(f'SELECT "{columns}" FROM "{model._meta.db_table}" WHERE {where}', list(equal.values()))
        rows = [list(row) for row in cursor.fetchall()]
    for row in rows:
        for at, column, convert in _converters(model):
            row[at] = convert(row[at], column, connection)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def _values(row: Model, names: Sequence[str]) -> list[Any]:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(type(row))
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


def insert(rows: Sequence[Model]) -> None:
    """Rows of one model. They don't learn their ids."""
    if rows:
        names = [name for name in _fields(type(rows[0])) if name != "id"]
        columns, blanks = '", "'.join(names), ", ".join(["%s"] * len(names))
        sql = f'INSERT INTO "{rows[0]._meta.db_table}" ("{columns}") VALUES ({blanks})'
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            if len(rows) == 1:
                cursor.execute(sql, _values(rows[0], names))
            else:
                cursor.executemany(sql, [_values(row, names) for row in rows])


def update(row: Model, names: Sequence[str], **equal: int) -> bool:
    """Saves these fields if the stored row still has those values, and says whether it did."""
    sql = f'UPDATE "{row._meta.db_table}" SET {_equal(names, ", ")} WHERE {_equal(["id", *equal], " AND ")}'
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, [*_values(row, names), row.pk, *equal.values()])
        return bool(cursor.rowcount)
