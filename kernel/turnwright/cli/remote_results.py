"""Commands with which players report a game played at a real table, and confirm each other's reports."""

import re
from typing import Annotated

import typer

from turnwright.cli.flags import WhichScoreWins
from turnwright.cli.output import JsonFlag, emit, say, table, warn
from turnwright.cli.remote import require_remote
from turnwright.core.errors import Refusal
from turnwright.core.values import Json


def report(
    sides: Annotated[list[str], typer.Argument(metavar="NAME=SCORE...", help="Ada/Bo=3 is a team.")],
    season: Annotated[str | None, typer.Option(help="The season that it counts in.")] = None,
    game: Annotated[str, typer.Option(help="The game, unless the season settles that.")] = "",
    date: Annotated[str | None, typer.Option(metavar="YYYY-MM-DD", help="When it was played, if not today.")] = None,
    places: Annotated[bool, typer.Option("--places", help="Names alone, in finishing order.")] = False,
    lowest_wins: WhichScoreWins = None,
    as_json: JsonFlag = False,
) -> None:
    """Report a game that you played at a table. It counts once an opponent confirms it."""
    read = [_side_with_place(side, place) if places else _side_with_score(side) for place, side in enumerate(sides, 1)]
    given = {"season": season, "date": date, "game": game, "lowest_wins": lowest_wins}
    body = {"sides": read, **{name: value for name, value in given.items() if value not in (None, "")}}
    _print_result(require_remote().client.send("POST", "results/", body=body), as_json)


def _side_with_place(side: str, place: int) -> Json:
    return {"players": side.split("/"), "place": place}


def _side_with_score(side: str) -> Json:
    names, _, score = (part.strip() for part in side.rpartition("="))
    if not names or not re.fullmatch(r"[-+]?[0-9]{1,12}(\.[0-9]+|,[0-9]{1,2})?", score):
        raise Refusal(f"Write each side as NAME=SCORE, such as Ada=12 or Bo=7.5, not {side[:80]!r}. Or use --places.")
    return {"players": names.split("/"), "score": float(score.replace(",", "."))}


def confirm(
    result: Annotated[int | None, typer.Argument(metavar="[RESULT]", min=1, help="Its number.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Confirm an opponent's report. Without a number, list those that await you."""
    client = require_remote().client
    if result is not None:
        _print_result(client.send("POST", f"results/{result}/confirm/"), as_json)
        return
    query = {"status": "pending", "player": client.get("me/")["player_id"], "page_size": 200}
    waiting = [found for found in client.get("results/", query)["results"] if found["awaits_you"]]
    if as_json:
        emit({"results": waiting})
    elif waiting:
        table(["Result", "Game", "Finish"], [(found["id"], found["game"], _places_text(found)) for found in waiting])
        say("Answer with `turnwright confirm RESULT` or `turnwright dispute RESULT REASON`.", "dim")
    else:
        say("No report awaits you.")


def dispute(
    result: Annotated[int, typer.Argument(metavar="RESULT", min=1, help="Its number.")],
    reason: Annotated[list[str], typer.Argument(metavar="REASON...", help="What is wrong with it.")],
    as_json: JsonFlag = False,
) -> None:
    """Ask the organisers to look at a result of yours."""
    _print_result(
        require_remote().client.send("POST", f"results/{result}/dispute/", body={"reason": " ".join(reason)}), as_json
    )


def _places_text(result: Json) -> str:
    return ", ".join(
        f"{side['place']}. {' / '.join(side['players'])}"
        + ("" if side["score"] is None else f" ({side['score']:.12g})")
        for side in result["sides"]
    )


def _print_result(result: Json, as_json: bool) -> None:
    for warning in result.get("warnings", ()):
        warn(warning)
    if as_json:
        emit({"result": result["id"], **result})
        return
    say(f"Result {result['id']}: {_places_text(result)}{'. The lowest score wins.' if result['lowest_wins'] else ''}")
    if result["disputed"]:
        say("It is disputed, and the organisers will see that.")
    elif result["status"] == "pending":
        say(f"It counts once an opponent runs: turnwright confirm {result['id']}")
    else:
        say("It counts.")
