"""Format a summary as sentences and titled tables, for both the terminal and the HTML report."""

from typing import NamedTuple

from turnwright.core.values import Json
from turnwright.kit.words import plural
from turnwright.lab.summary import AVERAGES, WIN_RATES, figure

RATE_HEADERS = ("Wins", "Of", "Rate", "95% interval")


class TextTable(NamedTuple):
    title: str
    headers: tuple[str, ...]
    rows: list[tuple[object, ...]]


def headline(summary: Json) -> str:
    asked = f" of {summary['games_asked']:,}" if summary["stopped"] else ""
    matches = f"{summary['games']:,}{asked} {'match' if summary['games_asked'] == 1 else 'matches'}"
    each = " with each card set" if "compared" in summary else ""
    return f"{summary['title']}: {matches}{each}, {plural(len(summary['seats']), 'seat')}, seed {summary['seed']}"


def length_in_words(results: Json) -> str:
    rounds = results["rounds"]
    return (
        f"Rounds: mean {rounds['mean']:.1f}, median {rounds['median']:g}, from {rounds['least']} to {rounds['most']}. "
        f"Draws: {results['draws']:,}."
    )


def crashes_in_words(results: Json) -> str | None:
    first = next((trouble for trouble in results["troubles"] if trouble["error"]), None)
    if first is None:
        return None
    count = f"{results['crashes']:,} of {results['games']:,} matches crashed"
    return f"{count}. The first was number {first['number']}: {first['error']}."


def named_rates(results: Json) -> dict[str, list[tuple[str, Json]]]:
    """Each group of win rates that has any, with a name for each row."""
    bots = [row["bot"] for row in results["seats"]]
    groups = {
        "Bot": [
            (row["bot"] + (f" #{at + 1}" if bots.count(row["bot"]) > 1 else ""), row)
            for at, row in enumerate(results["seats"])
        ],
        "Seat": [(f"Seat {row['position']}", row) for row in results["positions"]],
        "Role": [(row["role"], row) for row in results["roles"]],
        "Card": [(row["card"], row) for row in results["cards"]],
    }
    return {noun: rows for noun, rows in groups.items() if rows}


def rate_table(noun: str, rows: list[tuple[str, Json]]) -> TextTable:
    if noun == "Card":
        cells = [(name, f"{row['uses']:,}", *_rate_cells(row)) for name, row in rows]
        return TextTable("Cards, and how often a seat that used one won", (noun, "Uses", *RATE_HEADERS), cells)
    return TextTable(
        f"Wins by {noun.lower()}", (noun, *RATE_HEADERS), [(name, *_rate_cells(row)) for name, row in rows]
    )


def _rate_cells(row: Json) -> tuple[object, ...]:
    low, high = row["interval"]
    return f"{row['wins']:,}", f"{row['played']:,}", f"{row['win_rate']:.1%}", f"{low:.1%} to {high:.1%}"


def endings_table(results: Json) -> TextTable:
    endings = results["endings"].items()
    rows: list[tuple[object, ...]] = [(why, f"{count:,}", f"{count / results['games']:.1%}") for why, count in endings]
    return TextTable("How matches ended", ("Ending", "Matches", "Share"), rows)


def comparison_table(summary: Json, everything: bool) -> TextTable:
    """The changes between two card sets. Without `everything`, a card is listed only if its change is significant."""
    rows: list[tuple[object, ...]] = [
        (row["name"], figure(row, "before"), figure(row, "after"), *_change(row), "yes" if row["significant"] else "no")
        for row in summary["comparison"]["measures"]
        if everything or row["significant"] or row["kind"] in (*WIN_RATES, "length", "ending")
    ]
    title = f"Before: {summary['label']}. After: {summary['compared']['label']}."
    return TextTable(title, ("Measure", "Before", "After", "Change", "95% interval", "Over noise"), rows)


def _change(row: Json) -> tuple[str, str]:
    """The change and its interval. Near a rate's limits the interval is lopsided, so a margin can't describe it."""
    numbers = (row["change"], *row["interval"])
    change, low, high = (f"{number:+.2f}" if row["kind"] in AVERAGES else f"{100 * number:+.1f}" for number in numbers)
    return change, f"{low} to {high}"


def unpaired_tables(summary: Json) -> list[TextTable]:
    """For each set, the roles and cards that were played with it alone."""
    found = []
    for side, results in (("after", summary["compared"]), ("before", summary)):
        unpaired = [row for row in summary["comparison"]["unpaired"] if row["set"] == side]
        if unpaired:
            rows = [(row["name"], *_rate_cells(row)) for row in unpaired]
            found.append(TextTable(f"Played only with {results['label']}", ("Measure", *RATE_HEADERS), rows))
    return found
