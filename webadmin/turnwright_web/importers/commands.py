"""`league import`, `export`, `imports` and `undo-import`. Django is imported only when one of them runs."""

import csv
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from turnwright import Refusal, plural
from turnwright.cli.output import JsonFlag, console, emit, say, table, write_file
from turnwright_web import boot

from .reading import limits


def register(league: typer.Typer) -> None:
    league.command("import")(import_file)
    league.command("imports")(list_imports)
    league.command("undo-import")(undo_import)
    league.command("export")(export_results)


def _correction(help: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False, rich_help_panel="Corrections")


def _again(help: str, metavar: str | None = None, *names: str) -> Any:
    return typer.Option(*names, help=help, metavar=metavar, show_default=False, rich_help_panel="The same sheet again")


def import_file(
    file: Annotated[Path, typer.Argument(help="A sheet, BG Stats, BoardGameGeek, TRF, PGN, or - for standard input.")],
    season: Annotated[str, typer.Option(help="Put the results in this season, and enrol their players.")] = "",
    game: Annotated[str, typer.Option(help="The game, where the file names none.")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and save nothing.")] = False,
    roster: Annotated[bool, typer.Option("--roster", help="The file lists names and e-mail addresses.")] = False,
    score_columns: Annotated[str | None, _correction("The scores, in the players' order.", "A,B")] = None,
    player_columns: Annotated[str | None, _correction("The players' names.", "A,B")] = None,
    column: Annotated[list[str] | None, _correction("Any column's role, or ignore. Repeats.", "HEADING=ROLE")] = None,
    side: Annotated[list[str] | None, _correction("The columns of one side's players. Repeats.", "A,B")] = None,
    match: Annotated[list[str] | None, _correction("Who a name means; ? is a guest. Repeats.", "NAME=PLAYER")] = None,
    date_order: Annotated[str, _correction("dmy, mdy or ymd.", "ORDER")] = "",
    played: Annotated[str, _correction("For results that have no date.", "YYYY-MM-DD", "--date")] = "",
    lowest_wins: Annotated[bool | None, _correction("Which score wins.", None, "--lowest-wins/--highest-wins")] = None,
    layout: Annotated[str, _correction("row-per-player, row-per-game, column-per-player or finishing-order.")] = "",
    header_row: Annotated[int | None, _correction("The header's row; 0 for none.", "N")] = None,
    sheet: Annotated[str, _correction("The workbook's sheet.", "NAME")] = "",
    separator: Annotated[str, _correction("comma, semicolon, tab or bar.", "NAME")] = "",
    decimal: Annotated[str, _correction("point or comma.", "MARK")] = "",
    encoding: Annotated[str, _correction("Such as windows-1252.", "NAME")] = "",
    slash: Annotated[str, _correction("Whether Ada/Bo is a team or a name.", "team|name")] = "",
    afresh: Annotated[bool, _again("Pass over the choices remembered for these headings.", None, "--afresh")] = False,
    accept_changes: Annotated[bool, _again("Correct results whose rows changed.", None, "--accept-changes")] = False,
    move: Annotated[bool, _again("Move results that have no season into this one.", None, "--move")] = False,
    row: Annotated[list[str] | None, _again("add, skip, correct or move one row. Repeats.", "N=ACTION")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Import results, or a roster, from a file."""
    data = _contents(file)
    boot.start()
    from turnwright_web.league.services import seasons

    from . import terminal
    from .reading.plays import Choices, Unclear
    from .services import planning, saving

    matches = dict(_pairs(match or [], "--match", "NAME=PLAYER"))
    choices = Choices(
        game=game.strip(),
        played=_day(played),
        lowest_wins=lowest_wins,
        sheet=sheet,
        encoding=encoding,
        separator="tab" if separator == "\\t" else separator,
        header_row=header_row,
        layout=layout.lower(),
        date_order={"day-first": "dmy", "month-first": "mdy"}.get(date_order.lower(), date_order.lower()),
        decimal={".": "point", ",": "comma"}.get(decimal, decimal.lower()),
        columns=_columns(score_columns, player_columns, column or [], side or []),
        slash=slash.lower(),
    )
    request = planning.Request(
        choices,
        seasons.get(season) if season else None,
        matches,
        roster,
        decisions=dict(_pairs(row or [], "--row", "N=ACTION")),
        accept_changes=accept_changes,
        move=move,
        afresh=afresh,
    )
    name = "standard input" if str(file) == "-" else file.name
    try:
        with _progress_bar(wanted=len(data) > 100_000) as bar:
            plan = planning.plan(data, request) if dry_run else saving.run(name, data, request, by=None, progress=bar)
    except Unclear as unclear:
        raise Refusal(terminal.question(unclear)) from None
    if plan.has_failed:
        raise Refusal("\n".join(["Nothing was imported, because every row was skipped.", *terminal.skips(plan)]))
    number = plan.record and plan.record.pk
    if as_json:
        emit(plan.summary | {"dry_run": dry_run, "import": number})
        return
    terminal.report(plan, dry_run)
    say(f"Would import {plan.counts}. Nothing was saved." if dry_run else f"Imported {plan.counts}.", "strong")
    if number:
        say(f"To take it all back: turnwright league undo-import {number}")


def list_imports(as_json: JsonFlag = False) -> None:
    """List the imports that can be undone."""
    boot.start()
    from .services import saving

    rows = [
        (row.pk, row.batch.name, f"{row.batch.created_at:%Y-%m-%d}", row.results, row.players)
        for row in saving.undoable()
    ]
    if as_json:
        keys = ("import", "file", "date", "results", "new_players")
        emit({"imports": [dict(zip(keys, row, strict=True)) for row in rows]})
    elif rows:
        table(["Import", "File", "Date", "Results", "New players"], rows)
    else:
        say("Nothing has been imported.")


def undo_import(
    number: Annotated[int, typer.Argument(help="As `league imports` lists it.")], as_json: JsonFlag = False
) -> None:
    """Take out everything that one import added."""
    boot.start()
    from .services import saving

    record = saving.find(number)
    saving.undo(record, by=None)
    if as_json:
        emit({"import": number, "removed": record.results})
    else:
        say(f"Undid the import of {record.batch}: {plural(record.results, 'result')} taken out.")


def export_results(
    output: Annotated[Path, typer.Option(help="A file that ends in .csv, .xlsx, .json or .trf.", metavar="FILE")],
    season: Annotated[str, typer.Option(help="Only this season.")] = "",
    standings: Annotated[bool, typer.Option("--standings", help="Only the standings, without results.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Export results and standings as CSV, xlsx, JSON or TRF."""
    boot.start()
    from .services import exporting

    kind = output.suffix[1:].lower()
    write_file(output, exporting.export_by_name(kind, season, only_standings=standings))
    notes = [] if standings else exporting.omissions(kind, season)
    if as_json:
        emit({"output": str(output), "notes": notes})
    else:
        say("\n".join([f"Wrote {output}.", *notes]))


def _contents(file: Path) -> bytes:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            data = source.read(limits.MOST_BYTES + 1)
    except OSError as error:
        is_held = isinstance(error, PermissionError) and os.path.isfile(file)  # noqa: PTH113  It never raises.
        way_out = "If it is open in Excel or another program, close it there." if is_held else "Check the file's name."
        raise Refusal(f"Can't read {file}: {error.strerror}. {way_out}") from None
    limits.check_size(len(data))
    return data


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Refusal(f"--date takes a date such as 2026-02-18, not {text[:40]!r}.") from None


def _pairs(given: list[str], flag: str, shape: str) -> Iterator[tuple[str, str]]:
    for text in given:
        left, _, right = text.rpartition("=")
        if not left.strip() or not right.strip():
            raise Refusal(f"{flag} takes {shape}, not {text[:60]!r}.")
        yield left.strip(), right.strip()


def _columns(scores: str | None, players: str | None, others: list[str], sides: list[str]) -> dict[str, list[str]]:
    sided = {f"side{number}": listed for number, listed in enumerate(sides, 1)}
    columns = {
        role: [name.strip() for name in next(csv.reader([" ".join(listed.split())]), []) if name.strip()]
        for role, listed in {"score": scores, "player": players, **sided}.items()
        if listed is not None
    }
    for heading, role in _pairs(others, "--column", "HEADING=ROLE"):
        columns.setdefault(role.lower(), []).append(heading)
    return columns


@contextmanager
def _progress_bar(*, wanted: bool) -> Iterator[Callable[[int, int], None]]:
    if not wanted or not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Reading", total=None)
        yield lambda written, total: bar.update(task, description="Saving", completed=written, total=total)
