"""The commands that start, show and end a season."""

from pathlib import Path
from typing import Annotated

import typer

from turnwright.cli.flags import Cards, HouseRules, Options, pairs
from turnwright.cli.output import JsonFlag
from turnwright_web import boot

from . import Reason, SeasonName, valued

_TIEBREAKS = "score-difference, score-for, wins, head-to-head, buchholz, buchholz-cut1, sonneborn-berger"


def presets(as_json: JsonFlag = False) -> None:
    """List the ready-made rules for a season."""
    boot.start()
    from .. import seasons

    seasons.show_presets(as_json)


def new_season(
    season: SeasonName,
    preset: Annotated[str | None, valued("NAME", "Start from ready-made rules. See `league presets`.")] = None,
    rules: Annotated[Path | None, valued("FILE", "Start from a rules file. See `league rules`.")] = None,
    game: Annotated[list[str] | None, valued("GAME", "Repeat it for several. Default: any.")] = None,
    format: Annotated[
        str | None, valued("NAME", "open (the default), swiss, heats, round-robin or double-round-robin.")
    ] = None,
    rounds: Annotated[int | None, valued("N", "How many rounds there will be.")] = None,
    games_each: Annotated[int | None, valued("N", "Each player's games, in a round robin at larger tables.")] = None,
    table_size: Annotated[str | None, valued("3-4", "Players at a table, from 2 to 8.")] = None,
    team_size: Annotated[int | None, valued("N", "Players in a team. Enrol Ada/Bo to keep them together.")] = None,
    draw: Annotated[str | None, valued("HOW", "The first round: listed (the default), random or rating.")] = None,
    groups: Annotated[str | None, valued("KIND", "What a group means: divisions, apart, squads or none.")] = None,
    points: Annotated[str | None, valued("3,1,0", "For a win, a draw and a loss.")] = None,
    place_points: Annotated[
        list[str] | None, valued("5,3,2,1", "Points by place instead, once for each table size.")
    ] = None,
    points_formula: Annotated[str | None, valued("FORMULA", "Points by a formula instead, as in 2*beaten.")] = None,
    bye_points: Annotated[str | None, valued("N", "For an assigned bye. Default: as for a win.")] = None,
    weight: Annotated[list[str] | None, valued("GAME=N", "Multiply the points from one of its games.")] = None,
    best_of: Annotated[int | None, valued("N", "Count only each player's best so many results.")] = None,
    rank_by: Annotated[
        list[str] | None,
        valued("COLUMN", "LABEL=FORMULA, highest first, or LABEL=FORMULA:lowest. Repeat it, in order."),
    ] = None,
    tiebreak: Annotated[list[str] | None, valued("NAME", f"Repeat it, in order: {_TIEBREAKS}.")] = None,
    minimum_games: Annotated[int | None, valued("N", "Those with fewer are listed last, without a rank.")] = None,
    timezone: Annotated[str | None, valued("TZ", "Such as Europe/London.")] = None,
    starts: Annotated[str | None, valued("DATE", "The first day.")] = None,
    ends: Annotated[str | None, valued("DATE", "The last day.")] = None,
    option: Options = None,
    house_rule: HouseRules = None,
    cards: Cards = None,
    lowest_wins: Annotated[bool, typer.Option("--lowest-wins", help="The lowest score is the best.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Create a season. Flags override a preset or a rules file."""
    boot.start()
    from .. import new_season, season_flags, season_games

    given = {
        **season_flags.choices(format=format, draw=draw, grouping=groups),
        **season_flags.scoring(points, place_points, points_formula, bye_points),
        **season_flags.ranking(rank_by, tiebreak),
        **season_flags.table_sizes(table_size),
        **season_flags.days(starts_on=starts, ends_on=ends),
        "planned_rounds": rounds,
        "games_each": games_each,
        "team_size": team_size,
        "best_of": best_of,
        "minimum_games": minimum_games,
        "timezone": timezone,
    }
    games = season_games.GameFlags(game or [], pairs(option), house_rule or [], cards, lowest_wins, weight or [])
    new_season.create(season, new_season.starting_rules(preset, rules), given, games, as_json)


def rules(
    season: SeasonName,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Without it, they are printed.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Export a season's rules, for `new-season --rules`."""
    boot.start()
    from .. import seasons

    seasons.export_rules(season, file, as_json)


def standings(season: SeasonName, as_json: JsonFlag = False) -> None:
    """Show a season's table."""
    boot.start()
    from .. import standings

    standings.show(season, as_json)


def close(season: SeasonName, as_json: JsonFlag = False) -> None:
    """End a season, so that nothing in it can change."""
    boot.start()
    from .. import seasons

    seasons.close(season, as_json)


def reopen(season: SeasonName, reason: Reason = "", as_json: JsonFlag = False) -> None:
    """Open a closed season again."""
    boot.start()
    from .. import seasons

    seasons.reopen(season, reason, as_json)


def next_season(
    season: SeasonName,
    new: Annotated[str, typer.Argument(metavar="NEW", help="The new season's name.")],
    up: Annotated[int | None, valued("N", "How many go up from each division. Default: as its rules say.")] = None,
    down: Annotated[int | None, valued("N", "How many go down.")] = None,
    prefer: Annotated[list[str] | None, valued("NAME", "In a tie at the line, this player goes above it.")] = None,
    pass_over: Annotated[list[str] | None, valued("NAME", "And this one goes below it.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy a season's rules and entrants, moving players between divisions."""
    boot.start()
    from .. import seasons

    seasons.create_next(season, new, up, down, prefer or [], pass_over or [], as_json)
