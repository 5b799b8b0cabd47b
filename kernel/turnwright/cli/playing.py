"""The commands that start or touch a match. They know only the JSON that a store returns."""

import getpass
from typing import Annotated

import typer

from turnwright import shell
from turnwright.cli import screen
from turnwright.cli.flags import Cards, GameName, HouseRules, Options, Seats, Seed, card_file, open_store, pairs
from turnwright.cli.output import JsonFlag, emit, say, table, warn
from turnwright.cli.remedies import notices
from turnwright.core.errors import Refusal
from turnwright.core.values import Json
from turnwright.kit.words import listing
from turnwright.referee.stores import NewMatch, Store

MatchId = Annotated[str, typer.Argument(metavar="MATCH", help="As `turnwright matches` lists it.")]
Player = Annotated[str | None, typer.Option("--as", metavar="NAME", help="Who is acting.")]
Season = Annotated[str | None, typer.Option("--season", help="Count it in this season, under the season's settings.")]


def add_commands(app: typer.Typer) -> None:
    for command in (play, new, matches, show, move, plan, log, hint, undo, resign, answers):
        app.command(rich_help_panel="Playing")(command)


def play(
    target: Annotated[str, typer.Argument(metavar="GAME|MATCH", help="A game to start, or a match to resume.")],
    seats: Seats = None,
    options: Options = None,
    house_rules: HouseRules = None,
    cards: Cards = None,
    seed: Seed = None,
    season: Season = None,
    player: Player = None,
    plain: Annotated[bool, typer.Option("--plain", help="Line by line, as in a pipe, and not full screen.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Play a match. Without seats, you play against bots."""
    from turnwright.cli.fullscreen import session as full_screen
    from turnwright.cli.session import Session

    store, resuming = open_store(), target.strip().isdecimal()
    if resuming and (seats or options or house_rules or cards or season or seed is not None):
        raise Refusal(f"Match {target} is already set up. Resume it with: turnwright play {target}")
    if resuming:
        shown = store.show(target.strip(), player)
    else:
        shown = store.new(_request(store, target, seats, options, house_rules, cards, seed, season, player))
    if as_json:
        _report(store, shown, as_json)
    elif plain:
        Session(store, shown, player).run()
    else:
        full_screen.play(store, shown, player)


def new(
    game: GameName,
    seats: Seats = None,
    options: Options = None,
    house_rules: HouseRules = None,
    cards: Cards = None,
    seed: Seed = None,
    season: Season = None,
    player: Player = None,
    as_json: JsonFlag = False,
) -> None:
    """Start a match. Bots move until a person must."""
    store = open_store()
    _report(store, store.new(_request(store, game, seats, options, house_rules, cards, seed, season, player)), as_json)


def _request(
    store: Store,
    game: str,
    seats: list[str] | None,
    options: list[str] | None,
    house_rules: list[str] | None,
    cards: str | None,
    seed: int | None,
    season: str | None,
    player: str | None,
) -> NewMatch:
    return NewMatch(
        game=game,
        seats=seats or (),
        player=player or (None if seats or store.remote else _user_name()),
        options=pairs(options),
        house_rules=house_rules or (),
        card_set=cards,
        card_text=card_file(cards),
        seed=seed,
        season=season,
    )


def _user_name() -> str:
    try:
        return getpass.getuser().capitalize()
    except (OSError, KeyError):
        return "Player"


def matches(player: Player = None, as_json: JsonFlag = False) -> None:
    """List your matches, those waiting for you first."""
    found = open_store().matches(player)
    if as_json:
        emit(found)
    elif not found["matches"]:
        say("No matches yet. Start one with `turnwright play GAME`.")
    else:
        rows = [(m["match"], m["game"], ", ".join(m["players"]), m["status"], m["to_act"]) for m in found["matches"]]
        table(["Match", "Game", "Players", "Status", "Waiting for"], rows)
        for noted in (match for match in found["matches"] if match.get("result_note")):
            say(f"Match {noted['match']}: {noted['result_note']}", "dim")


def show(match: MatchId, player: Player = None, as_json: JsonFlag = False) -> None:
    """Show the board as a player sees it, and their legal moves."""
    store = open_store()
    _report(store, store.show(match, player), as_json)


def move(
    match: MatchId,
    text: Annotated[list[str], typer.Argument(metavar="TEXT...", help="A move or a typed command.")],
    player: Player = None,
    expect: Annotated[int | None, typer.Option(metavar="VERSION", help="Refuse if the match has moved on.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play one move. Then bots move until a person must."""
    store = open_store()
    before = None if as_json else store.show(match, player)["version"]
    _report(store, store.move(match, " ".join(text), player, expect), as_json, since=before)


def plan(
    match: MatchId,
    text: Annotated[
        list[str] | None, typer.Argument(metavar="TEXT...", help="Moves, each in quotes or with commas between.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Drop your plan.")] = False,
    player: Player = None,
    as_json: JsonFlag = False,
) -> None:
    """Give your next moves in advance, in secret. They play while they are legal, and replace any earlier plan."""
    if bool(text) == clear:
        raise Refusal("Give either the moves to plan or --clear. `turnwright show` has the plan that you made.")
    store = open_store()
    before = None if as_json else store.show(match, player)["version"]
    shown = store.plan(match, text or [], player)
    if clear and not as_json:
        say("You have no moves planned.")
    else:
        _report(store, shown, as_json, since=before)


def log(match: MatchId, player: Player = None, as_json: JsonFlag = False) -> None:
    """Tell what has happened in a match."""
    found = open_store().log(match, player)
    if as_json:
        emit(found)
    else:
        screen.print_log(found["events"])


def hint(match: MatchId, player: Player = None, as_json: JsonFlag = False) -> None:
    """Ask the search bot for its best few moves."""
    found = open_store().hint(match, player)
    if as_json:
        emit(found)
    else:
        screen.print_hints(found)


def undo(match: MatchId, player: Player = None, as_json: JsonFlag = False) -> None:
    """Take back your last command and the bots' replies. It stops at a roll or a reveal."""
    store = open_store()
    _report(store, store.undo(match, player), as_json)


def resign(match: MatchId, player: Player = None, as_json: JsonFlag = False) -> None:
    """Give up your seat, and rank last."""
    store = open_store()
    _report(store, store.resign(match, player), as_json)


def answers(
    match: MatchId,
    always: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Give this answer without asking.")] = None,
    ask: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Be asked about this again.")] = None,
    player: Player = None,
    as_json: JsonFlag = False,
) -> None:
    """List or switch your standing answers to routine choices."""
    store = open_store()
    changes = {name.strip().lower(): on for names, on in ((always, True), (ask, False)) for name in names or ()}
    before = None if as_json or not changes else store.show(match, player)["version"]
    shown = store.answer(match, changes, player)
    if as_json:
        emit(shown)
        return
    if changes:
        say(f"Noted: {listing(('always ' if on else 'ask ') + name for name, on in changes.items())}.")
    if changes and shown["version"] != before:
        _report(store, shown, as_json, since=before)
    if shown["answers"] or not changes:
        screen.print_answers(shown)


def _report(store: Store, shown: Json, as_json: bool, since: int | None = None) -> None:
    if as_json:
        for message in notices(shown):
            warn(message)
        emit(shown)
        return
    recent = store.log(shown["match"], shown["you"], max(-1, shown["version"] - 6) if since is None else since)
    screen.print_match(shown, recent["events"])
    for message in notices(shown):  # Last, where the board can't push them off the screen.
        say(message, "yellow")
    if shown["moves"]:
        example = shell.command("turnwright", "move", shown["match"], *shown["moves"][0].split())
        say(f"Move with: {example}", "dim")
