"""The `league` commands. `signatures` declares them, and imports the other modules, and Django, only when one runs."""

import typer


def register(league: typer.Typer) -> None:
    from .signatures import people, results, rounds, seasons

    for command in (
        *(seasons.presets, seasons.new_season, seasons.rules, people.enrol, people.withdraw, rounds.pair),
        *(results.record, results.results, results.correct, results.void, seasons.standings, rounds.playoff),
        *(seasons.close, seasons.reopen, seasons.next_season, people.ratings, people.organiser, people.join_link),
    ):
        league.command()(command)
