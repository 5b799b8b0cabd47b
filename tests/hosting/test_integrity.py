"""Damage that must be noticed in an SQLite file."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.damage import PAGE, with_zeroed_page
from turnwright_web.hosting import integrity


@pytest.fixture
def league(migrated_sqlite, tmp_path):
    """In a folder whose name means something else in an address."""
    (tmp_path / "50% #1?").mkdir()
    return shutil.copy(migrated_sqlite, tmp_path / "50% #1?" / "Zoë.backup")


def run(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()


def test_a_sound_league_passes_and_is_left_as_it_was(league):
    before = league.read_bytes()
    integrity.verify(league)
    assert list(league.parent.iterdir()) == [league] and league.read_bytes() == before


def test_a_wiped_end_of_a_long_text_is_noticed_though_sqlite_passes_it(league):
    run(league, f"INSERT INTO matches_pinnedcontent VALUES ('digest', '{'cards ' * PAGE}The end')")
    content = league.read_bytes()
    league.write_bytes(with_zeroed_page(content, content.index(b"The end") // PAGE + 1))
    assert run(league, "PRAGMA integrity_check") == [("ok",)]
    with pytest.raises(integrity.Damaged, match="text in matches_pinnedcontent has been wiped"):
        integrity.verify(league)


@pytest.mark.parametrize(
    ("statement", "how"),
    [
        ("DROP TABLE matches_receipt", "matches_receipt is missing"),
        ("ALTER TABLE matches_receipt DROP COLUMN note", "matches_receipt is missing or incomplete"),
        ("DROP TABLE django_migrations", "no such table"),
        ("DELETE FROM auth_group", "rows that auth_group_permissions refers to are missing"),
    ],
)
def test_a_league_that_could_not_be_restored_is_damaged(league, statement, how):
    run(league, statement)
    with pytest.raises(integrity.Damaged, match=how):
        integrity.verify(league)
