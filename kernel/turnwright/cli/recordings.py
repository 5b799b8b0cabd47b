"""Commands for records of finished matches."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli import screen
from turnwright.cli.flags import open_store
from turnwright.cli.output import JsonFlag, emit, say, say_lines, warn, write_file
from turnwright.cli.playing import MatchId
from turnwright.core import records
from turnwright.core.errors import Refusal
from turnwright.core.values import Json
from turnwright.kit.terminal import board_lines
from turnwright.referee import naming

RecordFile = Annotated[Path, typer.Argument(metavar="FILE", help="A record, as `export` writes it.")]


def add_commands(app: typer.Typer) -> None:
    for command in (export, replay, verify):
        app.command(rich_help_panel="Playing")(command)


def export(
    match: MatchId,
    output: Annotated[Path, typer.Option(metavar="FILE", help="Where to write it.")],
    as_json: JsonFlag = False,
) -> None:
    """Write a finished match's record."""
    from turnwright.referee.verify import record_text

    write_file(output, record_text(open_store().export(match)))
    if as_json:
        emit({"match": match, "output": str(output)})
    else:
        say(f"Wrote {output}. Check it with `turnwright verify`, or watch it with `turnwright replay`.")


def verify(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Check a record's moves, dice and result."""
    from turnwright.referee.verify import read_record, verify_record

    record = read_record(file)
    verify_record(record)
    header, entries = record["header"], record["entries"]
    moves, dice = sum(entry["kind"] == "move" for entry in entries), sum(len(entry["chance"]) for entry in entries)
    if as_json:
        result = naming.named_result(record["result"], record["players"])
        emit({"verified": True, "moves": moves, "dice": dice, "seed_hash": header["seed_hash"], "result": result})
    else:
        is_ruling = entries[-1]["kind"] == "ruling"
        ending = "The result was decided by the league, not by play" if is_ruling else "The result follows"
        say(f"Verified: {moves} legal moves of {header['title']}, {dice} dice and draws. {ending}.")
        say(f"Seed hash: {header['seed_hash']}")


def replay(file: RecordFile, as_json: JsonFlag = False) -> None:
    """Step through a record. Into a pipe, it prints the whole story."""
    from turnwright.cli.keyboard import Keyboard
    from turnwright.referee.verify import read_record

    record = read_record(file)
    names, entries = record["players"], records.standing_entries(record["entries"])
    result = naming.named_result(record["result"], names) or {}
    if as_json:
        emit({"events": naming.visible_events(entries, None, names, over=True), "result": result})
        return
    keyboard = Keyboard()
    stop_at = 0 if keyboard.at_terminal else entries[-1]["version"]
    say(f"{record['header']['title']}: {', '.join(names)}", "strong")
    boards = _boards(record)
    for entry in entries:
        board = next(boards, None)
        events = naming.visible_events([entry], None, names, over=True)
        stopping = entry["version"] >= stop_at and bool(events) and entry is not entries[-1]
        if board and (stopping or entry is entries[-1]):
            say_lines([[], *board_lines(board)])
        if events:
            screen.print_log(events)
        if stopping:
            reply = keyboard.read("Enter for the next move, a version number, end or quit: ").strip().lower()
            if reply in ("q", "quit"):
                return
            stop_at = entries[-1]["version"] if reply == "end" else int(reply[:9]) if reply.isdecimal() else 0
    screen.print_result(result)


def _boards(record: Json) -> Iterator[Json]:
    """The spectator's board after each entry, for as long as the installed plugin can follow the record."""
    from turnwright.core.rules import rules_from
    from turnwright.referee.position import replay
    from turnwright.referee.views import visible

    try:
        for _, position in replay(rules_from(record["header"]), record["seed"], record["entries"]):
            yield naming.with_names(visible(position.match, None)["board"], record["players"])
    except Refusal as refusal:
        warn(f"The log goes on without boards. {refusal}")
