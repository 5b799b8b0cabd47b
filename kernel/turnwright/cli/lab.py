"""The `simulate` command."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turnwright.cli import flags
from turnwright.cli.output import JsonFlag, emit, say, table, warn, write_file
from turnwright.core.errors import Refusal
from turnwright.core.values import Json

if TYPE_CHECKING:
    from turnwright.lab import Plan
    from turnwright.lab.running import Progress

INTERRUPTED_EXIT = 130
QUIET_SECONDS = 5

Bots = Annotated[
    list[str] | None,
    typer.Option("--seat", metavar="BOT", help="bot:random, bot:greedy or bot:search[:ITERATIONS]. One for each seat."),
]


def add_commands(app: typer.Typer) -> None:
    app.command(rich_help_panel="Designing")(simulate)


def simulate(
    game: flags.GameName,
    games: Annotated[int, typer.Option(metavar="N", help="How many matches to play.")] = 100,
    seat: Bots = None,
    seed: flags.Seed = None,
    option: flags.Options = None,
    house_rule: flags.HouseRules = None,
    cards: flags.Cards = None,
    compare: Annotated[
        str | None, typer.Option(metavar="SET", help="Play this card set too, on the same seeds, and compare.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE", help="Write an HTML page with charts.")] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save records of matches that crash or reach the round limit.")
    ] = None,
    jobs: Annotated[int, typer.Option(metavar="N", help="Processes to play in.")] = 1,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to play on.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play many bot matches, and report who wins and how."""
    from turnwright import lab
    from turnwright.lab.running import INTERRUPTED

    plan = lab.make_plan(
        game,
        games,
        seat or (),
        seed=seed,
        options=flags.pairs(option),
        house_rules=house_rule or (),
        cards=flags.card_content(game, cards),
        compare=flags.card_content(game, compare),
        labels=(cards or "stock cards", compare or ""),
    )
    _check_destinations(report, save)
    with _progress_line() as progress, redirect_stdout(sys.stderr):  # A plugin's stray print must not spoil the JSON.
        summary = lab.simulate(plan, jobs=jobs, scheduler=scheduler, progress=progress)
    try:
        if save:
            _save_troubles(plan, summary, save)
        if report:
            write_file(report, lab.report_page(summary))
            warn(f"Wrote {report}.")
    finally:
        (emit if as_json else _print_summary)(summary)
    _refuse_crashes(summary, saved=save is not None)
    if summary["stopped"]:
        warn(f"{summary['stopped']} These results are from {summary['games']:,} of {games:,} matches.")
        raise typer.Exit(INTERRUPTED_EXIT if summary["stopped"] == INTERRUPTED else 1)


def _check_destinations(report: Path | None, save: Path | None) -> None:
    """Refuse output paths that can't be written, before a long run is wasted on them."""
    if report and (os.path.isdir(report) or not (os.access(report, os.W_OK) or _is_writable(report.parent))):  # noqa: PTH112
        raise Refusal(f"Can't write {report}. Choose a file in a folder that you can write to.")
    if save and not _is_writable(next(place for place in (save, *save.parents) if os.path.lexists(place))):
        raise Refusal(f"Can't save records in {save}. Choose a folder that you can write to.")


def _is_writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK) and folder.is_dir()


@contextmanager
def _progress_line() -> Iterator["Progress"]:
    """Report progress: on one redrawn line at a terminal, and otherwise on a new line now and then."""
    live, began = sys.stderr.isatty(), time.monotonic()
    shown_at = began

    def show(done: int, total: int) -> None:
        nonlocal shown_at
        now = time.monotonic()
        if now - shown_at >= (0.1 if live else QUIET_SECONDS):
            shown_at = now
            minutes, seconds = divmod(round((now - began) * (total - done) / done), 60)
            line = f"{done:,} of {total:,} matches, {minutes}:{seconds:02} to go. Ctrl-C stops early."
            print(f"\r{line:<78}" if live else line, end="" if live else "\n", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if live:
            print(f"\r{'':<78}\r", end="", file=sys.stderr, flush=True)


def _save_troubles(plan: "Plan", summary: Json, folder: Path) -> None:
    """Write a record of each listed match that crashed or reached the round limit."""
    from turnwright.lab.recording import record_match
    from turnwright.lab.summary import each_set
    from turnwright.referee.verify import record_text

    sets = each_set(summary)
    troubles = [(card_set, trouble) for card_set, results in enumerate(sets) for trouble in results["troubles"]]
    if not troubles:
        warn("No match crashed or reached the round limit, so no record was saved.")
    for card_set, trouble in troubles:
        name = [plan.game, plan.seed, trouble["number"], *["compared"] * card_set, trouble["ending"].replace(" ", "-")]
        path = folder / ("-".join(map(str, name)) + ".json")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Can't make the folder {folder}: {error.strerror}. Choose another.") from None
        with redirect_stdout(sys.stderr):
            write_file(path, record_text(record_match(plan, trouble["number"], card_set)))
        trouble["record"] = str(path)
        warn(f"Saved {path}.")


def _refuse_crashes(summary: Json, saved: bool) -> None:
    from turnwright.lab.formatting import crashes_in_words
    from turnwright.lab.summary import each_set

    for results in each_set(summary):
        if crashes := crashes_in_words(results):
            again = f"Run it again with --seed {summary['seed']} --save DIR to get a record for the plugin's author."
            raise Refusal(f"{crashes} {again if not saved else 'Send its record to the author of the plugin.'}")


def _print_summary(summary: Json) -> None:
    import textwrap

    from turnwright.lab import formatting

    say(formatting.headline(summary), "strong")
    if not summary["games"]:
        return
    if "compared" in summary:
        shown = [formatting.comparison_table(summary, everything=False), *formatting.unpaired_tables(summary)]
        notes = [*summary["comparison"]["notes"], summary["comparison"]["verdict"]]
    else:
        shown = [formatting.rate_table(noun, rows) for noun, rows in formatting.named_rates(summary).items()]
        shown.append(formatting.endings_table(summary))
        decisions, seconds = summary["decisions"], summary["cpu_seconds"]
        speed = f"{decisions:,} decisions ({summary['forced']:,} forced) in {seconds:.2f} s of CPU time."
        notes = [formatting.length_in_words(summary), speed, *summary["imbalances"]]
    for title, headers, rows in shown:
        say()
        table(headers, rows, title)
    say()
    for note in notes:
        say(textwrap.fill(note, 80))
