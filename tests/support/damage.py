"""SQLite files as a failing disk leaves them."""

import sqlite3
from contextlib import closing

PAGE = 4096


def with_zeroed_page(content, number):
    start = (number - 1) * PAGE
    return content[:start] + bytes(PAGE) + content[start + PAGE :]


def with_zeroed_table(path, table="matches_step"):
    """The file's bytes, less the first page of a table that few commands read."""
    with closing(sqlite3.connect(path)) as database:
        (number,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()
    return with_zeroed_page(path.read_bytes(), number)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
