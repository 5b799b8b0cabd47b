"""The commands that pair rounds and run a play-off."""

from typing import Annotated

import typer

from turnwright.cli.output import JsonFlag
from turnwright_web import boot

from . import OneGame, SeasonName, valued


def pair(
    season: SeasonName,
    game: OneGame = "",
    every_round: Annotated[bool, typer.Option("--all", help="The whole schedule of a round robin or heats.")] = False,
    publish: Annotated[bool, typer.Option("--publish", help="Publish the draft too.")] = False,
    online: Annotated[bool, typer.Option("--online", help="With --publish, start a match at each table.")] = False,
    absent: Annotated[list[str] | None, valued("NAME", "Leave this player out of the next round.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Redo the draft, or go past an unplayed round.")] = False,
    any_size: Annotated[
        bool, typer.Option("--any-size", help="Publish tables that are larger or smaller than the season's.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Draft the next round. Asking twice gives the same round."""
    boot.start()
    from .. import pairing

    flags = pairing.Flags(game, absent, publish=publish, online=online, again=again, any_size=any_size)
    (pairing.pair_all if every_round else pairing.pair)(season, flags, as_json)


def playoff(
    season: SeasonName,
    cut: Annotated[int | None, valued("N", "How many qualify. Default: as the season's rules say.")] = None,
    table_size: Annotated[int | None, valued("N", "Players, or lasting teams, at a table.")] = None,
    advance: Annotated[int | None, valued("N", "How many go on from each table. Default: 1.")] = None,
    ties: Annotated[str | None, valued("HOW", "A tied table: seed (the higher goes on) or replay.")] = None,
    prefer: Annotated[list[str] | None, valued("NAME", "In a tie at the cut, this player qualifies.")] = None,
    reason: Annotated[str, valued("TEXT", "Why, for --prefer and for keeping or voiding. It is public.")] = "",
    cancel: Annotated[bool, typer.Option("--cancel", help="Remove a play-off that has no results.")] = False,
    reseed: Annotated[bool, typer.Option("--reseed", help="Start it again from the table as it is now.")] = False,
    void_results: Annotated[
        bool, typer.Option("--void-results", help="With --reseed, void what has been played of it.")
    ] = False,
    keep_seeds: Annotated[
        bool, typer.Option("--keep-seeds", help="Keep seeds that the table no longer gives.")
    ] = False,
    void_tables: Annotated[bool, typer.Option("--void-tables", help="Void the tables that no longer follow.")] = False,
    keep_tables: Annotated[bool, typer.Option("--keep-tables", help="Keep them instead.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Start a season's play-off, show it, or put it right after a correction."""
    boot.start()
    from .. import playoffs

    steps = {
        "--cancel": cancel,
        "--reseed": reseed,
        "--keep-seeds": keep_seeds,
        "--void-tables": void_tables,
        "--keep-tables": keep_tables,
    }
    terms = {"cut": cut, "table_size": table_size, "advance": advance, "ties": ties and ties.strip().lower()}
    given = {name: value for name, value in terms.items() if value is not None}
    flags = playoffs.Flags(given, prefer or [], reason, void_results)
    playoffs.run(season, [step for step, is_asked in steps.items() if is_asked], flags, as_json)
