"""Presets and rules files, closing and reopening a season, and starting the next."""

import sys
import textwrap
from pathlib import Path

from turnwright.cli.output import console, emit, say, warn, write_file
from turnwright.host import Refusal
from turnwright_web.competition import registry

from .. import rules_file
from ..services import classification, next_season, rounds, season_rules, seasons, standings
from . import advice
from .arguments import check_reason, entrants_named
from .standings import show_winners


def show_presets(as_json: bool) -> None:
    presets = registry.presets().values()
    for failure in registry.failures():
        warn(failure)
    if as_json:
        facts = ("name", "label", "summary", "source")
        emit({"presets": [{fact: getattr(preset, fact) for fact in facts} for preset in presets]})
        return
    for preset in presets:
        say(f"{preset.name}: {preset.label}", "strong")
        text = f"{preset.summary} Source: {preset.source}." if preset.source else preset.summary
        say(textwrap.fill(text, min(console().width, 100), initial_indent="  ", subsequent_indent="  "))
    say("\nTo use one: turnwright league new-season SEASON --preset NAME")


def export_rules(name: str, file: Path | None, as_json: bool) -> None:
    season = seasons.get(name)
    rules = season_rules.of(season)
    if file:
        write_file(file, rules_file.write(rules))
    if as_json:
        emit({"rules": rules.model_dump(mode="json"), "file": file and str(file)})
    elif file:
        say(f"Wrote the rules of {season} to {file}.")
    elif sys.stdout.isatty():
        say(rules_file.write(rules).rstrip())
    else:  # TOML is UTF-8, whatever the locale.
        sys.stdout.buffer.write(rules_file.write(rules).encode())


def close(name: str, as_json: bool) -> None:
    season = seasons.get(name)
    seasons.close(season, by=None)
    for warning in advice.for_the_terminal(rounds.loose_ends(season), season):
        warn(warning)
    table = standings.Standings(season)
    final = classification.final(season, table)
    if as_json:
        emit({"closed": season.name, "classification": [finisher.as_json() for finisher in final]})
        return
    say(f"{season} is closed.")
    if final:
        show_winners(table)
    else:
        say("Its play-off isn't over, so it has no champion." if hasattr(season, "playoff") else "It has no champion.")


def reopen(name: str, reason: str, as_json: bool) -> None:
    season = seasons.get(name)
    check_reason(reason, "reopen it")
    seasons.reopen(season, by=None, reason=reason)
    if as_json:
        emit({"reopened": season.name})
    else:
        say(f"{season} is open again.")


def create_next(
    name: str, new: str, up: int | None, down: int | None, preferred: list[str], passed_over: list[str], as_json: bool
) -> None:
    old = seasons.get(name)
    if (preferred or passed_over) and not old.has_divisions:
        raise Refusal(f"{old} has no divisions, so there is no tie for --prefer or --pass-over to settle.")
    try:
        first, last = entrants_named(preferred, old), entrants_named(passed_over, old)
        made = next_season.create(old, new, by=None, up=up, down=down, chosen=first, passed_over=last)
    except next_season.UndecidedMove as tie:
        raise Refusal(f"{tie} Add --prefer NAME for each who is, or --pass-over NAME for each who isn't.") from None
    for warning in made.warnings:
        warn(warning)
    if as_json:
        moves = [{"player": move.entrant.name, "from": move.old.name, "to": move.new.name} for move in made.moves]
        emit({"season": made.season.name, "moves": moves})
        return
    say(f"Created {made.season}, with the rules and the entrants of {old}.")
    for move in made.moves:
        say(f"{move}.")
