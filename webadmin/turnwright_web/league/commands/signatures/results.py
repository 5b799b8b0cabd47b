"""The commands that record, list, correct and void results."""

from typing import Annotated

import typer

from turnwright.cli.flags import WhichScoreWins
from turnwright.cli.output import JsonFlag
from turnwright_web import boot

from . import OneGame, Reason, SeasonName, valued

ResultNumber = Annotated[int, typer.Argument(metavar="RESULT", help="Its number. See `league results`.")]
Sides = Annotated[list[str] | None, typer.Argument(metavar="NAME=SCORE", help="Ada/Bo=3 is a team.")]
Date = Annotated[str | None, valued("DATE", "2027-01-31, or with a time: 2027-01-31T19:30.")]
InOrder = Annotated[bool, typer.Option("--places", help="The names are in finishing order. Ada~Bo is a tie.")]
Forfeits = Annotated[list[str] | None, valued("NAME", "Didn't turn up.")]
Resigned = Annotated[list[str] | None, valued("NAME", "Gave up during the game.")]
NewPlayers = Annotated[list[str] | None, valued("NAME", "Create and enrol this player.")]
Guests = Annotated[list[str] | None, valued("NAME", "Takes a place, but no points or rating.")]


def record(
    sides: Sides = None,
    season: Annotated[str | None, valued("SEASON", "Without it, a friendly game.", "--season")] = None,
    game: OneGame = "",
    date: Date = None,
    places: InOrder = False,
    lowest_wins: WhichScoreWins = None,
    forfeit: Forfeits = None,
    resigned: Resigned = None,
    new_player: NewPlayers = None,
    guest: Guests = None,
    void_match: Annotated[bool, typer.Option("--void-match", help="Void the table's online match.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Record a result that was played at a real table."""
    boot.start()
    from .. import recording
    from ..sides import Typed

    typed = Typed(sides or [], places, forfeit or [], resigned or [], new_player or [], guest or [])
    recording.record(typed, season, game, date, lowest_wins=lowest_wins, void_match=void_match, as_json=as_json)


def results(season: SeasonName, as_json: JsonFlag = False) -> None:
    """List a season's results, with their numbers."""
    boot.start()
    from .. import recording

    recording.show_results(season, as_json)


def correct(
    result: ResultNumber,
    sides: Sides = None,
    reason: Reason = "",
    season: Annotated[str | None, valued("SEASON", "Move it to this season. '' is none.", "--season")] = None,
    round: Annotated[int | None, valued("N", "Move it to this round.")] = None,
    table: Annotated[int | None, valued("N", "Move it to this table.")] = None,
    game: OneGame = "",
    date: Date = None,
    places: InOrder = False,
    lowest_wins: WhichScoreWins = None,
    forfeit: Forfeits = None,
    resigned: Resigned = None,
    new_player: NewPlayers = None,
    guest: Guests = None,
    as_json: JsonFlag = False,
) -> None:
    """Correct a result. Give all its sides or none; whatever you leave out stays."""
    boot.start()
    from .. import correcting
    from ..sides import Typed

    typed = Typed(sides or [], places, forfeit or [], resigned or [], new_player or [], guest or [])
    correcting.correct(result, typed, correcting.Facts(season, round, table, game, date, lowest_wins), reason, as_json)


def void(result: ResultNumber, reason: Reason = "", as_json: JsonFlag = False) -> None:
    """Void a result. It stays on record, and its table can take another."""
    boot.start()
    from .. import correcting

    correcting.void(result, reason, as_json)
