"""Recording results, and listing them."""

from turnwright.cli.output import emit, say, table, warn
from turnwright.host import Refusal
from turnwright_web.common.locking import atomic_change

from ..entries import ResultInput
from ..models import Result
from ..services import result_warnings, results, seasons
from . import advice
from .arguments import read_moment
from .sides import Reader, Typed


def record(
    typed: Typed,
    season: str | None,
    game: str,
    date: str | None,
    *,
    lowest_wins: bool | None,
    void_match: bool,
    as_json: bool,
) -> None:
    played = None if date is None else read_moment(date)
    try:
        with atomic_change():
            reader = Reader(typed, None if season is None else seasons.get(season))
            entry = ResultInput(reader.sides(), game, played, reader.season, lowest_wins=lowest_wins)
            result = results.record(entry, by=None, void_match=void_match)
    except results.MatchRunning as running:
        raise Refusal(f"{running} To do that, add --void-match.") from None
    for name in reader.created:
        (warn if as_json else say)(f"Created the player {name}.")
    for doubt in (*reader.warnings, *result_warnings.about(result), *advice.about_playoff(result.season)):
        warn(doubt)
    if hasattr(result.season, "playoff") and not result.table:
        warn("No open table of the play-off seats these players, so this result counts in the season's table.")
    if as_json:
        emit({"result": result.pk})
    else:
        say(f"Recorded result {result.pk}{f' ({str(result.table).lower()})' if result.table else ''}: {result.summary}")
        if result.lowest_wins and lowest_wins is None:
            say("The lowest score wins in this game.")


def show_results(name: str, as_json: bool) -> None:
    season = seasons.get(name)
    played = Result.objects.filter(season=season).order_by("played_at", "pk")
    rows = [
        {
            "result": result.pk,
            "date": str(result.played_at.astimezone(season.zone).date()),
            "game": result.game,
            "round": result.table.round.number if result.table else None,
            "table": result.table.number if result.table else None,
            "status": "disputed" if result.disputed else result.status,
            "summary": result.summary,
        }
        for result in played.select_related("table__round").prefetch_related("participants")
    ]
    if as_json:
        emit({"results": rows})
    elif rows:
        for row in rows:
            if row["status"] != Result.Status.CONFIRMED:
                row["summary"] = f"({row['status']}) {row['summary']}"
        shown = {"result": "Result", "date": "Date"} | (
            {"round": "Round", "table": "Table"} if season.rounds.exists() else {}
        )
        table([*shown.values(), "Places"], [[row[key] for key in (*shown, "summary")] for row in rows], season.name)
    else:
        say(f"{season} has no results yet.")
