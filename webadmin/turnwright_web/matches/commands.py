"""The `demo` command. Django is imported only when it runs."""

from typing import Annotated

import typer

from turnwright_web import boot


def register(app: typer.Typer) -> None:
    app.command(rich_help_panel="Organising")(demo)


def demo(
    no_serve: Annotated[bool, typer.Option("--no-serve", help="Stop once the season is played.")] = False,
    remove: Annotated[bool, typer.Option("--remove", help="Take the demonstration out, and nothing else.")] = False,
    host: Annotated[str, typer.Option(help="The address to serve on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to serve on. 0 picks a free one.")] = 8000,
) -> None:
    """Have bots play a small season, then serve it."""
    boot.start()
    from turnwright.cli.output import say
    from turnwright_web.matches import demonstration

    if remove:
        for line in demonstration.remove():
            say(line)
        return
    season = demonstration.build(say)
    game = season.games.all()[0].game
    how_to_play = [
        "",
        "To play a bot, in another terminal:" if not no_serve else "To play a bot:",
        f"  {_program()} play {game}",
        "To take the demonstration out again:",
        f"  {_program()} demo --remove",
    ]
    if no_serve:
        say("\n".join([*how_to_play, "To sign in to the admin and see it all:", f"  {_program()} serve"]))
        return
    from turnwright_web.hosting.serving import serve

    say()
    serve(host, port, notes=how_to_play)


def _program() -> str:
    """This command as another terminal can run it, where its environment isn't activated."""
    import shlex
    import shutil
    import sys
    from pathlib import Path

    script = Path(sys.argv[0]).absolute()
    on_path = shutil.which("turnwright")
    if script.stem != "turnwright" or (on_path and Path(on_path).resolve() == script.resolve()):
        return "turnwright"
    return shlex.quote(str(script))
