"""The `league` commands. Django is imported only when one of them runs."""

from typing import Annotated

import typer

from turnwright.cli.flags import Cards, HouseRules, Options, WhichScoreWins, pairs
from turnwright.cli.output import JsonFlag
from turnwright_web import boot

SeasonName = Annotated[str, typer.Argument(metavar="SEASON", help="The season's name.")]
OneGame = Annotated[str, typer.Option(metavar="GAME", help="Any game, with a plugin or without.", show_default=False)]


def _names(flag: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar="NAME", help=help)
    return option


def register(league: typer.Typer) -> None:
    for command in (new_season, enrol, withdraw, pair, record, standings, ratings, organiser):
        league.command()(command)


def new_season(
    season: SeasonName,
    game: Annotated[list[str] | None, typer.Option(metavar="GAME", help="Repeat it for several. Default: any.")] = None,
    format: Annotated[str, typer.Option(help="open, swiss, round-robin or double-round-robin.")] = "open",
    points: Annotated[str | None, typer.Option(metavar="3,1,0", help="For a win, a draw and a loss.")] = None,
    place_points: Annotated[
        list[str] | None, typer.Option(metavar="5,3,2,1", help="Points by place instead, once for each table size.")
    ] = None,
    tiebreak: Annotated[
        list[str] | None,
        _names(
            "--tiebreak",
            "Repeat it, in order: score-difference, score-for, wins, head-to-head, buchholz, buchholz-cut1, "
            "sonneborn-berger.",
        ),
    ] = None,
    timezone: Annotated[str | None, typer.Option(metavar="TZ", help="Such as Europe/London.")] = None,
    table_size: Annotated[str | None, typer.Option(metavar="3-4", help="Players at a table, from 2 to 8.")] = None,
    rounds: Annotated[int | None, typer.Option(help="How many rounds there will be.")] = None,
    starts: Annotated[str | None, typer.Option(metavar="DATE", help="The first day.")] = None,
    ends: Annotated[str | None, typer.Option(metavar="DATE", help="The last day.")] = None,
    option: Options = None,
    house_rule: HouseRules = None,
    cards: Cards = None,
    lowest_wins: Annotated[bool, typer.Option("--lowest-wins", help="The lowest score is the best.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Create a season. The admin has its other settings."""
    boot.start()
    from . import seasons

    settings = seasons.read_settings(format, points, place_points, tiebreak, timezone, table_size, starts, ends)
    games = seasons.GameFlags(game or [], pairs(option), house_rule or [], cards, lowest_wins)
    seasons.create(season, games, {**settings, "planned_rounds": rounds}, as_json)


def enrol(
    season: SeasonName,
    names: Annotated[list[str], typer.Argument(metavar="NAME", help="A new name creates the player.")],
    as_json: JsonFlag = False,
) -> None:
    """Enrol players in a season, or bring them back."""
    boot.start()
    from . import seasons

    seasons.enrol(season, names, as_json)


def withdraw(season: SeasonName, name: str, as_json: JsonFlag = False) -> None:
    """Withdraw a player. Their results stay."""
    boot.start()
    from . import seasons

    seasons.withdraw(season, name, as_json)


def pair(
    season: SeasonName,
    game: OneGame = "",
    publish: Annotated[bool, typer.Option("--publish", help="Publish the draft too.")] = False,
    online: Annotated[bool, typer.Option("--online", help="With --publish, start a match at each table.")] = False,
    absent: Annotated[list[str] | None, _names("--absent", "Leave this player out of the round.")] = None,
    again: Annotated[bool, typer.Option("--again", help="Redo the draft, or go past an unplayed round.")] = False,
    any_size: Annotated[
        bool, typer.Option("--any-size", help="Publish tables that are larger or smaller than the season's.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Draft the next round. Asking twice gives the same round."""
    boot.start()
    from . import printing

    printing.pair(season, game, absent, publish=publish, online=online, again=again, any_size=any_size, as_json=as_json)


def record(
    sides: Annotated[list[str] | None, typer.Argument(metavar="NAME=SCORE", help="Ada/Bo=3 is a team.")] = None,
    season: Annotated[str | None, typer.Option(metavar="SEASON", help="Without it, a friendly game.")] = None,
    game: OneGame = "",
    date: Annotated[
        str | None, typer.Option(metavar="DATE", help="2027-01-31, or with a time: 2027-01-31T19:30.")
    ] = None,
    places: Annotated[
        bool, typer.Option("--places", help="The names are in finishing order. Ada~Bo is a tie.")
    ] = False,
    lowest_wins: WhichScoreWins = None,
    forfeit: Annotated[list[str] | None, _names("--forfeit", "Didn't turn up.")] = None,
    resigned: Annotated[list[str] | None, _names("--resigned", "Gave up during the game.")] = None,
    new_player: Annotated[list[str] | None, _names("--new-player", "Create and enrol this player.")] = None,
    guest: Annotated[list[str] | None, _names("--guest", "Takes a place, but no points or rating.")] = None,
    void_match: Annotated[bool, typer.Option("--void-match", help="Void the table's online match.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Record a result that was played at a real table."""
    boot.start()
    from . import recording

    typed = recording.Typed(sides or [], places, forfeit or [], resigned or [], new_player or [], guest or [])
    recording.record(typed, season, game, date, lowest_wins=lowest_wins, void_match=void_match, as_json=as_json)


def standings(season: SeasonName, as_json: JsonFlag = False) -> None:
    """Show a season's table."""
    boot.start()
    from . import printing

    printing.show_standings(season, as_json)


def ratings(
    game: Annotated[str, typer.Option(metavar="GAME", help="Default: all games together.", show_default=False)] = "",
    model: Annotated[str, typer.Option(help="openskill or elo.")] = "openskill",
    as_json: JsonFlag = False,
) -> None:
    """Show the players' ratings."""
    boot.start()
    from . import printing

    printing.show_ratings(game, model, as_json)


def organiser(name: str, as_json: JsonFlag = False) -> None:
    """Print a one-time link that sets an organiser's password."""
    boot.start()
    from . import printing

    printing.show_organiser_link(name, as_json)
