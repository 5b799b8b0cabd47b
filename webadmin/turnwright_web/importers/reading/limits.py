"""Limits on the size of an imported file."""

from turnwright import Refusal  # Every command loads this module, and `turnwright.host` is slow to import.

MOST_BYTES = 50 * 2**20
MOST_UNPACKED_BYTES = 400 * 2**20
MOST_ROWS = 500_000
MOST_LINES = 2**20
MOST_COLUMNS = 2_000
MOST_CELLS = 20_000_000
MOST_NESTING = 50


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise Refusal(f"The file has more than {limit:,} {what}. Split it, and import each part.")


def check_extent(rows: int, columns: int) -> None:
    check(rows - 1, MOST_ROWS, "rows")
    check(columns, MOST_COLUMNS, "columns")
    check(rows * columns, MOST_CELLS, "cells")


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"The file is larger than {MOST_BYTES >> 20} MB. Split it, and import each part.")


def check_nesting(depth: int) -> None:
    if depth > MOST_NESTING:
        raise Refusal(f"The file is nested more than {MOST_NESTING} levels deep, which no export is. Export it again.")
