"""The commands that host a league. Django is imported only when one of them runs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from turnwright import shell
from turnwright.cli.output import say
from turnwright_web import boot


def register(app: typer.Typer, league: typer.Typer) -> None:
    app.command(rich_help_panel="Organising")(serve)
    app.command(rich_help_panel="Organising")(demo)
    league.command()(backup)
    league.command()(restore)


def serve(
    club: Annotated[bool, typer.Option("--club", help="Let phones on this network in, and show a QR code.")] = False,
    host: Annotated[str | None, typer.Option(help="The address to listen on, if not 127.0.0.1.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 picks a free one.")] = 8000,
    processes: Annotated[int, typer.Option(min=1, max=64, help="Web processes: at most one for each core.")] = 1,
) -> None:
    """Serve the admin, the API and the public pages."""
    boot.start()
    from turnwright_web.hosting import serving

    serving.serve(host, port, processes, club=club)


def backup(file: Annotated[Path, typer.Argument(help="The file to write.")]) -> None:
    """Save the whole league in one file. The server can stay running."""
    boot.start()
    from turnwright_web.hosting import backups

    backups.back_up(file)
    typer.echo(f"Saved the league to {file}. Keep it private: it holds the secrets of running matches.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `league backup` wrote.")],
    yes: Annotated[bool, typer.Option("--yes", help="Replace an existing league without asking.")] = False,
) -> None:
    """Replace the league with a backup."""
    boot.start()
    from turnwright_web.hosting import backups

    saved = backups.restore(file, may_replace=lambda: yes or _agrees_to_replace())
    typer.echo(f"Restored the league from {file}.")
    if saved:
        typer.echo(f"The league that it replaced is saved as {saved}")


def _agrees_to_replace() -> bool:
    typer.echo("There is a league here already. Replace all of it with the backup? [y/N] ", nl=False, err=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def demo(
    no_serve: Annotated[bool, typer.Option("--no-serve", help="Stop once the season is played.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take the demonstration out, and nothing else.")] = False,
    host: Annotated[str, typer.Option(help="The address to serve on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to serve on. 0 picks a free one.")] = 8000,
) -> None:
    """Have bots play a small season, then serve it."""
    boot.start()
    from turnwright_web.hosting import serving
    from turnwright_web.matches.services import demonstration

    if remove:
        for line in demonstration.remove():
            say(line)
        return
    season = demonstration.build(say)
    game = season.games.all()[0].game
    how_to_play = [
        "",
        "To play a bot, in another terminal:" if not no_serve else "To play a bot:",
        f"  {shell.turnwright_command('play', game)}",
        "To take the demonstration out again:",
        f"  {shell.turnwright_command('demo', '--remove')}",
    ]
    if no_serve:
        how_to_serve = ["To sign in to the admin and see it all:", f"  {shell.turnwright_command('serve')}"]
        say("\n".join([*how_to_play, *how_to_serve]))
        return
    say()
    serving.serve(host, port, notes=how_to_play)
