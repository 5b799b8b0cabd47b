"""Replacing a file that another program has open, which Windows refuses."""

import errno
from pathlib import Path

import pytest

from turnwright import Refusal
from turnwright.cli.output import write_file


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "table.xlsx").write_text("old")
    return tmp_path / "table.xlsx"


def hold_open(monkeypatch, tries):
    """For so many tries, replacing a file fails as it does on Windows."""
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "Access is denied")] * tries

    def refuse_or_replace(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refuse_or_replace)


def test_a_file_that_is_open_in_excel_is_named_as_the_cause_and_kept(monkeypatch, sheet):
    hold_open(monkeypatch, tries=100)
    with pytest.raises(Refusal, match=r"table\.xlsx: it is open in another program, such as Excel.*Close it"):
        write_file(sheet, "new")
    assert (list(sheet.parent.iterdir()), sheet.read_text()) == ([sheet], "old")


def test_a_file_that_is_open_for_a_moment_is_replaced(monkeypatch, sheet):
    hold_open(monkeypatch, tries=2)
    write_file(sheet, "new")
    assert sheet.read_text() == "new"
