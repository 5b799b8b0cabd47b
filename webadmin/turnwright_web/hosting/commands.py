"""The commands that host a league. Django is imported only when one of them runs."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from turnwright import Refusal, shell
from turnwright.cli.output import JsonFlag, emit, say
from turnwright_web import boot


def register(app: typer.Typer, league: typer.Typer) -> None:
    app.command(rich_help_panel="Organising")(serve)
    app.command(rich_help_panel="Organising")(demo)
    league.command()(backup)
    league.command()(restore)
    league.command()(check)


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
    boot.set_up_django()
    from turnwright_web.hosting import backup_history, backups

    backups.back_up(file)
    backup_history.note_manual(file)
    backup_history.forget_failure()
    say(f"Saved the league to {file}. It is a checked copy of {backups.where()}.")
    say("Keep it private: it holds the secrets of running matches.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `league backup` wrote.")],
    yes: Annotated[bool, typer.Option("--yes", help="Replace an existing league without asking.")] = False,
) -> None:
    """Replace the league with a backup."""
    boot.set_up_django()
    from turnwright_web.hosting import backup_history, backups

    replaced = backups.restore(file, may_replace=lambda: yes or _agrees_to_replace())
    backup_history.forget_failure()
    say(f"Restored the league from {file}.")
    if replaced.league:
        say(f"The league that it replaced is saved as {replaced.league}")
    if replaced.damaged_file:
        say(f"The damaged database is set aside as {replaced.damaged_file}")


def check(as_json: JsonFlag = False) -> None:
    """Check the database, plugins, workers, mail and backups, and say what to do."""
    problems, notes = _examine()
    if as_json:
        emit({"problems": problems, "notes": notes})
    else:
        for note in notes:
            say(note, "dim")
        say("Problems:" if problems else "No problems found.", "strong")
        for problem in problems:
            say(f"- {problem}")
    if problems:
        raise typer.Exit(1)


def _examine() -> tuple[list[str], list[str]]:
    try:
        boot.set_up_django()
    except Refusal as refusal:  # A bad setting, or a plugin's app.
        return [str(refusal)], []
    from turnwright_web.hosting import checks

    report = checks.examine()
    return [finding.text for finding in report.problems], report.notes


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
