"""Reads a league's own exports. Nothing in them is detected or tidied, so each name comes back as it went out."""

import re
from typing import Any

from pydantic import ValidationError

from turnwright.host import Refusal

from . import limits, values
from .archive import FORMAT_VERSION, Archive, ArchivedResult
from .contests import Contest, Finisher, as_team, attempt, checked, settle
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


def read_sheet(grid: Grid, choices: Choices, reading: Reading) -> Reading | None:
    """None unless it is an export, to which someone may have added a title, or which may have lost a column."""
    tops = [[cell.lower().replace(" ", "_") for cell in row] for row in grid.rows[:20]]
    titles = next((row for row in tops if {"result", "played_at", "side", "player", "place"} <= set(row)), None)
    if titles is None:
        return None
    reading.facts["Layout"], start = "results exported from Turnwright", tops.index(titles) + 1

    def column(title: str) -> list[str]:
        return [row[titles.index(title)] for row in grid.rows[start:]] if title in titles else []

    dates = DateColumn(column("played_at"), choices.date_order)
    decimal = values.decimal_mark(set(column("score")), choices.decimal)
    results: dict[str, list[int]] = {}
    for index, number in enumerate(column("result"), start):
        results.setdefault(number, []).append(index)

    def contest(indexes: list[int]) -> Contest | Skipped:
        cells = (map(unguarded, grid.rows[index]) if grid.from_text else grid.rows[index] for index in indexes)
        rows = [dict.fromkeys(COLUMNS, "") | dict(zip(titles, row, strict=True)) for row in cells]
        return attempt(rows_called([grid.numbers[index] for index in indexes]), _sheet_contest, rows, dates, decimal)

    return settle(map(contest, results.values()), choices, reading)


def _member(name: str, kind: str) -> Member:
    if kind in ("guest", "bot"):
        return Guest(checked(name, "guest") if name else "", bot=kind == "bot")
    return checked(name)


def _sheet_contest(where: str, rows: list[dict[str, str]], dates: DateColumn, decimal: str) -> Contest:
    sides: dict[object, list[Finisher]] = {}
    for row in sorted(rows, key=lambda row: row["side"].zfill(3)):
        score, ending = values.number(row["score"], decimal), row["ending"].lower()
        if score is None and row["score"]:
            raise Unusable(f"the score {quoted(row['score'])} is not a number")
        finisher = Finisher((_member(row["player"], row["kind"].lower()),), score, values.place(row["place"]))
        finisher.faction = row["faction"] and checked(row["faction"], "faction")
        finisher.forfeit, finisher.resigned = ending == "forfeit", ending == "resigned"
        sides.setdefault(values.number(row["side"]) or id(row), []).append(finisher)
    first, teams = rows[0], list(map(as_team, sides.values()))
    lowest_wins = values.verdict(first["lowest_wins"]) == "won"
    return Contest(where, dates.read(first["played_at"]), first["game"], teams, lowest_wins, note=first["note"][:2000])


def read_json(document: dict[str, Any], choices: Choices, reading: Reading) -> Reading:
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

    def contest(index: int) -> Contest | Skipped:
        result, listed[index] = _validated(ArchivedResult, listed[index], f"results.{index}."), None  # To free it.
        return attempt(f"result {index + 1}", _json_contest, result)

    return settle(map(contest, range(len(listed))), choices, reading)


def _validated(model: Any, data: object, path: str) -> Any:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = quoted(path + ".".join(map(str, fault["loc"])))
        raise Refusal(f"The export is damaged at {place}: {fault['msg']}. Export it again.") from None


def _json_contest(where: str, result: ArchivedResult) -> Contest:
    finishers = []
    for side in result.sides:
        kinds = ("player", side.players), ("guest", side.guests), ("bot", side.bots)
        members = tuple(_member(name, kind) for kind, names in kinds for name in names)
        faction = side.faction and checked(side.faction, "faction")
        finishers.append(Finisher(members, side.score, side.place, False, faction, side.forfeit, side.resigned))
    if not 1900 <= result.played_at.year <= 2200 or not all(finisher.members for finisher in finishers):
        raise Unusable("it has an impossible date or a side without players")
    table = (result.round, result.table) if result.round and result.table else None
    game = checked(result.game, "game")
    return Contest(where, result.played_at, game, finishers, result.lowest_wins, "", result.season, result.note, table)
