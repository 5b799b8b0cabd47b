"""The few plain queries that every move makes. The ORM takes several times longer to build one than to run it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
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


@contextmanager
def _cursor(connection: BaseDatabaseWrapper) -> Iterator[CursorWrapper]:
    """On PostgreSQL it prepares its statements, as planning one of these takes longer than running it."""
    with connection.cursor() as cursor:
        if connection.vendor != "postgresql":
            yield cursor
            return
        import psycopg

        # Django's own cursor can't prepare. Its setting for that would bind every query of the ORM on the server too.
        driver = connection.connection
        cursor.cursor, usual = psycopg.Cursor(driver), driver.prepare_threshold
        driver.prepare_threshold = 2
        try:
            yield cursor
        finally:
            driver.prepare_threshold = usual


def _equal(names: Sequence[str], joiner: str) -> str:
    return joiner.join(f'"{name}" = %s' for name in names)


def _columns(model: type[Model], alias: str) -> str:
    return ", ".join(f'{alias}."{name}"' for name in _fields(model))


@cache
def _select(model: type[Model], link: str | None, names: tuple[str, ...]) -> str:
    columns, tables = _columns(model, "own"), f'"{model._meta.db_table}" own'
    if link:
        other = _linked(model, link)
        columns += f", {_columns(other, 'other')}"
        tables += f' LEFT JOIN "{other._meta.db_table}" other ON other."id" = own."{link}_id"'
    return f"SELECT {columns} FROM {tables} WHERE " + " AND ".join(f'own."{name}" = %s' for name in names)


def _linked(model: type[Model], link: str) -> type[Model]:
    return cast("type[Model]", _fields(model)[f"{link}_id"].related_model)


def _build(model: type[Row], stored: Sequence[Any], connection: BaseDatabaseWrapper) -> Row:
    values = list(stored)
    for at, column, convert in _converters(model):
        values[at] = convert(values[at], column, connection)
    return model.from_db(DEFAULT_DB_ALIAS, list(_fields(model)), values)


def fetch(model: type[Row], link: str | None = None, /, **equal: int | str) -> list[Row]:
    """The rows with these values, in no particular order, whatever the model's manager would hide.

    `link` names a foreign key whose rows come in the same query, as with `select_related`.
    """
    connection, width, rows = connections[DEFAULT_DB_ALIAS], len(_fields(model)), []
    with _cursor(connection) as cursor:
        cursor.execute(_select(model, link, tuple(equal)), list(equal.values()))
        found = cursor.fetchall()
    for stored in found:
        row = _build(model, stored[:width], connection)
        if link and getattr(row, f"{link}_id") is not None:
            setattr(row, link, _build(_linked(model, link), stored[width:], connection))
        rows.append(row)
    return rows


def _values(row: Model, names: Sequence[str]) -> list[Any]:
    connection, fields = connections[DEFAULT_DB_ALIAS], _fields(type(row))
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


def insert(rows: Sequence[Model]) -> None:
    """Rows of one model. They don't learn their ids."""
    if rows:
        names = [name for name in _fields(type(rows[0])) if name != "id"]
        columns, blanks = '", "'.join(names), ", ".join(["%s"] * len(names))
        sql = f'INSERT INTO "{rows[0]._meta.db_table}" ("{columns}") VALUES ({blanks})'
        with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
            if len(rows) == 1:
                cursor.execute(sql, _values(rows[0], names))
            else:
                cursor.executemany(sql, [_values(row, names) for row in rows])


def update(row: Model, names: Sequence[str], **equal: int) -> bool:
    """Saves these fields if the stored row still has those values, and says whether it did."""
    sql = f'UPDATE "{row._meta.db_table}" SET {_equal(names, ", ")} WHERE {_equal(["id", *equal], " AND ")}'
    with _cursor(connections[DEFAULT_DB_ALIAS]) as cursor:
        cursor.execute(sql, [*_values(row, names), row.pk, *equal.values()])
        return bool(cursor.rowcount)
