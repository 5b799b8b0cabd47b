"""A match's options, and the refusal of those that don't go together."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import turnwright as tw

if TYPE_CHECKING:
    from turnwright_warcraft.content import Cards

TEAMS = ("alliance", "horde")
TEAM_SIZE = 2

OPTIONS = (
    tw.Option(
        "factions",
        "",
        "Each seat's faction. If none is chosen, they are dealt by lot.",
        section="factions",
        per_seat=True,
    ),
    tw.Option("teams", False, "Alliance against Horde, for four players."),
    tw.Option("map", "", "The board. If none is chosen, the standard one for this many players.", section="maps"),
    tw.Option(
        "scenario",
        "",
        "A match with its own map and goal. The Elf Gate is for three players, and The Captives for two.",
        section="scenarios",
    ),
    tw.Option("target", 0, "The points that win. 0 is the usual 15, or 30 for teams.", high=200),
    tw.Option("one-kind", False, "Each Spend is for training, constructing or upgrading, and not for a mix."),
)


def prepare(options: dict[str, Any], seats: int, content: Cards) -> None:
    options["map"], options["scenario"] = _as_id(options["map"]), _as_id(options["scenario"])
    chosen = [_as_id(name) for name in options["factions"].split(",") if name.strip()]
    options["factions"] = ",".join(chosen)
    if options["scenario"] == "none":
        options["scenario"] = ""
    if options["scenario"]:
        _prepare_scenario(options, seats, content)
    else:
        _prepare_map(options, seats, content)
    allowed = factions_allowed(options, content)
    for name in chosen:
        _require("faction", name, allowed)
    if chosen and not len(chosen) == len(set(chosen)) == seats:
        raise tw.Refusal(f"A match of {seats} needs {seats} different factions, one for each seat. Or choose none.")
    if len(allowed) < seats:
        raise tw.Refusal(f"This card set has only {len(allowed)} factions. Seat fewer players, or add a faction.")
    if options["teams"]:
        _check_teams(chosen or allowed, seats, content)
    if not options["scenario"]:
        _check_target(options, chosen or allowed, content)


def factions_allowed(options: dict[str, Any], content: Cards) -> list[str]:
    return list(content.scenarios[options["scenario"]].factions if options["scenario"] else content.factions)


def _as_id(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())


def _require(noun: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise tw.Refusal(f"There is no {noun} {name[:40]!r} here. Choose from {tw.listing(known, 'or')}.")


def _prepare_scenario(options: dict[str, Any], seats: int, content: Cards) -> None:
    _require("scenario", options["scenario"], content.scenarios)
    scenario = content.scenarios[options["scenario"]]
    if seats != len(scenario.factions):
        raise tw.Refusal(f"{scenario.name} is for {len(scenario.factions)} players, not {seats}. Seat that many.")
    if options["teams"] or options["target"] or options["map"] not in ("", scenario.map):
        raise tw.Refusal(f"{scenario.name} has its own map and goal. Leave out teams, target and map.")
    options["map"] = scenario.map


def _prepare_map(options: dict[str, Any], seats: int, content: Cards) -> None:
    if not options["map"]:
        standard = [name for name, plan in content.maps.items() if plan.standard and plan.players == seats]
        if not standard:
            raise tw.Refusal(f"This card set has no standard map for {seats} players. Choose a map.")
        options["map"] = standard[0]
    if options["map"] not in content.maps:
        raise tw.Refusal(
            f"There is no map {options['map'][:40]!r}. Choose from {tw.listing(content.maps, 'or')}. "
            "For a map of your own, choose the card set that has it."
        )
    if (players := content.maps[options["map"]].players) != seats:
        raise tw.Refusal(f"The map {options['map']} is for {players} players, not {seats}. Seat that many.")
    setup = content.setups["standard"]
    options["target"] = options["target"] or (setup.team_target if options["teams"] else setup.target)


def _check_teams(factions: list[str], seats: int, content: Cards) -> None:
    if seats != len(TEAMS) * TEAM_SIZE:
        raise tw.Refusal(f"Alliance against Horde is for four players, not {seats}. Seat four, or leave out teams.")
    for team in TEAMS:
        if sum(content.factions[name].team == team for name in factions) < TEAM_SIZE:
            raise tw.Refusal(
                f"A team game needs two factions of the {team.title()}. Choose others, or leave out teams."
            )


def _check_target(options: dict[str, Any], factions: list[str], content: Cards) -> None:
    layout = content.layout(options["map"])
    sides = [[name] for name in factions]
    if options["teams"]:
        poorest_first = sorted(factions, key=lambda name: content.points_within_reach(layout, [name]))
        sides = [[name for name in poorest_first if content.factions[name].team == team][:TEAM_SIZE] for team in TEAMS]
    if (most := min(content.points_within_reach(layout, side) for side in sides)) < options["target"]:
        scoring = tw.listing(name for name, points in zip(layout.names, layout.points, strict=True) if points)
        raise tw.Refusal(
            f"The map {options['map']} has too few points: with cards and upgrades a side can hold {most}, and the "
            f"target is {options['target']}. The hexes that score are {scoring}. Add some, or lower the target."
        )
