"""Reads a league's own exports. Nothing in them is detected or tidied, so each name comes back as it went out."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from pydantic import ValidationError

from turnwright.host import Refusal

from . import limits, values
from .archive import FORMAT_VERSION, Archive, ArchivedResult
from .contests import Contest, Finisher, as_team, checked, settle
from .contradictions import contradictions
from .dates import DateColumn
from .grids import Grid, rows_called
from .plays import Choices, Guest, Member, Reading, Skipped, Unusable, quoted

COLUMNS = (
    *("result", "played_at", "season", "game", "side", "player", "place", "score"),
    *("faction", "kind", "ending", "lowest_wins", "note"),
)
_RISKY_START = re.compile(r"'*[=+\-@\t\r＝＋－＠]")


def guarded(text: str) -> str:
    """Text that a spreadsheet would take for a formula gets an apostrophe, which `unguarded` takes off."""
    return f"'{text}" if _RISKY_START.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY_START.match(text) else text


def header_of(grid: Grid) -> int | None:
    """Where an export's header is, even if someone has since added a title or removed a column."""
    needed = {"result", "played_at", "side", "player", "place"}
    return next((index for index, row in enumerate(grid.rows[:20]) if needed <= set(_titles(row))), None)


def _titles(row: list[str]) -> list[str]:
    return [cell.lower().replace(" ", "_") for cell in row]


def read_sheet(grid: Grid, header: int, choices: Choices, reading: Reading) -> None:
    reading.facts["Layout"] = "results exported from Turnwright"
    titles, body = _titles(grid.rows[header]), range(header + 1, len(grid.rows))

    def column(title: str) -> list[str]:
        return list(map(itemgetter(titles.index(title)), grid.rows[header + 1 :])) if title in titles else []

    dates = DateColumn(column("played_at"), choices.date_order)
    decimal = values.decimal_mark(sorted(set(column("score"))), choices.decimal)
    results: dict[str, list[int]] = {}
    for index, number in zip(body, column("result"), strict=True):
        results.setdefault(number, []).append(index)

    def record(index: int) -> dict[str, str]:
        cells = map(unguarded, grid.rows[index]) if grid.from_text else grid.rows[index]
        return dict.fromkeys(COLUMNS, "") | dict(zip(titles, cells, strict=True))

    def contests() -> Iterator[Contest | Skipped]:
        for indexes in results.values():
            where = rows_called([grid.numbers[index] for index in indexes])
            try:
                yield _sheet_contest(where, list(map(record, indexes)), dates, decimal)
            except Unusable as why:
                yield Skipped(where, str(why))

    settle(contests(), choices, reading)


def _member(name: str, kind: str) -> Member:
    if kind in ("guest", "bot"):
        return Guest(checked(name, "guest") if name else "", bot=kind == "bot")
    return checked(name)


def _sheet_contest(where: str, rows: list[dict[str, str]], dates: DateColumn, decimal: str) -> Contest:
    def finisher(row: dict[str, str]) -> Finisher:
        score, ending = values.number(row["score"], decimal), row["ending"].lower()
        if score is None and row["score"]:
            raise Unusable(f"the score {quoted(row['score'])} is not a number")
        faction = row["faction"] and checked(row["faction"], "faction")
        members = (_member(row["player"], row["kind"].lower()),)
        return Finisher(
            members, score, values.place(row["place"]), False, faction, ending == "forfeit", ending == "resigned"
        )

    first = rows[0]
    sides = groupby(
        sorted(rows, key=lambda row: row["side"].zfill(3)), lambda row: values.number(row["side"]) or id(row)
    )
    return Contest(
        where,
        dates.read(first["played_at"]),
        first["game"] and checked(first["game"], "game"),
        [as_team([finisher(row) for row in mates]) for _, mates in sides],
        lowest_wins=values.verdict(first["lowest_wins"]) == "won",
        note=first["note"][:2000],
    )


def read_json(document: dict[str, Any], choices: Choices, reading: Reading) -> None:
    reading.facts["Format"] = "Turnwright export"
    if (values.number(str(document["turnwright_league"])) or 0) > FORMAT_VERSION:
        raise Refusal("This export comes from a newer Turnwright. Upgrade, and import it again.")
    listed = document.pop("results", [])
    archive = _validated(Archive, document, "")
    if not isinstance(listed, list):
        raise Refusal("The export is damaged: its results aren't a list. Export it again.")
    limits.check(len(listed), limits.MOST_ROWS, "results")
    for season in archive.seasons:
        if fault := next(contradictions(season), ""):
            raise Refusal(f"The export is damaged: in the season {quoted(season.name)}, {fault}. Export it again.")
    reading.players, reading.seasons = archive.players, archive.seasons

    def contests() -> Iterator[Contest | Skipped]:
        for index in range(len(listed)):
            result, listed[index] = _validated(ArchivedResult, listed[index], f"results.{index}."), None
            try:
                yield _json_contest(f"result {index + 1}", result)
            except Unusable as why:
                yield Skipped(f"result {index + 1}", str(why))

    settle(contests(), choices, reading)


def _validated(model: Any, data: object, path: str) -> Any:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = quoted(path + ".".join(map(str, fault["loc"])))
        raise Refusal(f"The export is damaged at {place}: {fault['msg']}. Export it again.") from None


def _json_contest(where: str, result: ArchivedResult) -> Contest:
    finishers = [
        Finisher(
            (
                *(checked(name) for name in side.players),
                *(_member(name, "guest") for name in side.guests),
                *(_member(name, "bot") for name in side.bots),
            ),
            side.score,
            side.place,
            faction=side.faction and checked(side.faction, "faction"),
            forfeit=side.forfeit,
            resigned=side.resigned,
        )
        for side in result.sides
    ]
    played: datetime = result.played_at
    if not 1900 <= played.year <= 2200 or not all(finisher.members for finisher in finishers):
        raise Unusable("it has an impossible date or a side without players")
    table = (result.round, result.table) if result.round and result.table else None
    game = checked(result.game, "game")
    return Contest(where, played, game, finishers, result.lowest_wins, "", result.season, result.note, table)
