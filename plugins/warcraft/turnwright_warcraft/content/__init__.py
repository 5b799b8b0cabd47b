"""The whole card set, and the checks between its entries."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from pydantic import Field, model_validator

import turnwright as tw
from turnwright_warcraft.content.effects import VictoryPoint
from turnwright_warcraft.content.maps import Map, Piece, assemble, check_piece
from turnwright_warcraft.content.models import Card, Cost, Faction, Scenario, Setup, Troops, Unit
from turnwright_warcraft.hexes import Layout
from turnwright_warcraft.pieces import KINDS, ROOM, TRAINED, UNITS

MAX_COPIES_OF_A_CARD = 20
_TRAINED = [KINDS[kind] for kind in TRAINED]
_COSTS = ["building", "outpost", "upgrade"]


class Cards(tw.Content):
    units: dict[str, Unit] = Field(description="Melee, ranged and flying units, and workers.")
    costs: dict[str, Cost] = Field(description="The prices of a building, an outpost and an upgrade.")
    factions: dict[str, Faction] = Field(description="Each faction's levels, abilities and deck.")
    cards: dict[str, Card] = Field(description="The Experience cards.")
    setups: dict[str, Setup] = Field(description="Starting forces. Matches without a scenario use the standard ones.")
    pieces: dict[str, Piece] = Field(description="The pieces from which maps are assembled.")
    maps: dict[str, Map] = Field(description="The boards. A match is played on one of them.")
    scenarios: dict[str, Scenario] = Field(description="Matches with their own map and goal.")

    def layout(self, map_id: str) -> Layout:
        return assemble(self.maps[map_id], self.pieces)

    def points_within_reach(self, layout: Layout, factions: list[str]) -> int:
        """The most that a side of these factions could hold at once."""
        flyers = self.units["flying"]
        reach = layout.flights_from if flyers.supply and flyers.buildings else layout.walks_from
        worth = sorted((layout.points[hex] for hex in reach(layout.towns[0])), reverse=True)
        units = len(factions) * sum(self.units[KINDS[kind]].supply for kind in UNITS)
        on_cards = sum(
            copies * effect.points
            for faction in factions
            for card, copies in self.factions[faction].deck.items()
            if isinstance(effect := self.cards[card].does, VictoryPoint)
        )
        return sum(worth[:units]) + on_cards + len(factions) * len(UNITS)

    @model_validator(mode="after")
    def _check(self) -> Self:
        for section, entries, needed in (("units", self.units, _TRAINED), ("costs", self.costs, _COSTS)):
            if odd := sorted(entries.keys() ^ needed):
                raise ValueError(f"{section}.{odd[0]}: this section has exactly the entries {tw.listing(needed)}")
        if "standard" not in self.setups:
            raise ValueError("setups.standard: matches without a scenario need this entry. Keep it")
        if len(self.factions) < 2:
            raise ValueError("factions: a match needs at least two. Keep or add some")
        for name in self.factions:
            with _naming("factions", name):
                self._check_faction(name)
        for name, setup in self.setups.items():
            with _naming("setups", name):
                self._check_setup(setup)
        for name, piece in self.pieces.items():
            with _naming("pieces", name):
                check_piece(piece)
        for name in self.maps:
            with _naming("maps", name):
                self._check_map(name)
        for name, scenario in self.scenarios.items():
            with _naming("scenarios", name):
                self._check_scenario(scenario)
        return self

    def _check_faction(self, name: str) -> None:
        faction = self.factions[name]
        for card, copies in faction.deck.items():
            if not 0 <= copies <= MAX_COPIES_OF_A_CARD:
                raise ValueError(f"a deck has from 0 to {MAX_COPIES_OF_A_CARD} of a card, not {copies} of {card}")
            _require("card", card, self.cards)
        for other, rival in self.factions.items():
            if other != name and rival.letter == faction.letter:
                raise ValueError(f"its letter {faction.letter} also marks {other}. Choose another")

    def _check_setup(self, setup: Setup) -> None:
        _check_room(setup.units)
        for kind, count in zip(_TRAINED, (*setup.units.counts, setup.workers), strict=True):
            if count > self.units[kind].supply:
                raise ValueError(f"it starts with {count} of units.{kind}, whose supply is {self.units[kind].supply}")
        for kind, count in setup.buildings.items():
            _require("unit", kind, self.units)
            if not 0 <= count <= (most := self.units[kind].buildings):
                raise ValueError(f"it starts with {count} {kind} buildings, and units.{kind} allows 0 to {most}")

    def _check_map(self, name: str) -> None:
        plan, layout, target = self.maps[name], self.layout(name), self.setups["standard"].target
        if not plan.standard:
            return
        for other, rival in self.maps.items():
            if other != name and rival.standard and rival.players == plan.players:
                raise ValueError(f"{other} is also standard for {plan.players} players. Keep only one as standard")
        if (most := min(self.points_within_reach(layout, [faction]) for faction in self.factions)) < target:
            raise ValueError(f"only {most} points can be held on it, and {target} win. Add objectives")

    def _check_scenario(self, scenario: Scenario) -> None:
        _require("map", scenario.map, self.maps)
        _require("setup", scenario.setup, self.setups)
        layout = self.layout(scenario.map)
        for faction in scenario.factions:
            _require("faction", faction, self.factions)
        if not len(set(scenario.factions)) == len(scenario.factions) == len(layout.towns):
            raise ValueError(f"it needs a different faction for each of the {len(layout.towns)} towns of its map")
        wanted = 1 if scenario.victory == "hold-the-gate" else len(layout.towns)
        if len(scenario.goals) != wanted:
            raise ValueError(f"{scenario.victory} takes {tw.plural(wanted, 'hex', 'hexes')} as its goals")
        on_foot = layout.walks_from(layout.towns[0])
        for goal in scenario.goals:
            if (hex := layout.hex_named(goal)) in layout.towns or hex not in on_foot:
                raise ValueError(f"its goal {goal} must be a hex that can be reached on foot, and not a town")
        posts = [layout.hex_named(guard.at) for guard in scenario.guards]
        for guard, hex in zip(scenario.guards, posts, strict=True):
            _check_room(guard)
            if hex in layout.towns or posts.count(hex) > 1:
                raise ValueError(f"the guards at {guard.at} need a hex of their own, and not a town")
            if layout.terrain[hex] == "mountain" and (guard.melee or guard.ranged):
                raise ValueError(f"only flying guards can stand on the mountain at {guard.at}")


@contextmanager
def _naming(section: str, entry: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{section}.{entry}: {error}.") from None


def _require(noun: str, name: str, entries: Mapping[str, object]) -> None:
    if name not in entries:
        raise ValueError(f"there is no {noun} {name[:40]!r}. Choose from {tw.listing(entries, 'or')}")


def _check_room(troops: Troops) -> None:
    if sum(troops.counts) > ROOM:
        raise ValueError(f"a hex has room for {ROOM} units, not {sum(troops.counts)}")


def stock_cards() -> Cards:
    return tw.load_content(Cards, Path(__file__).parents[1] / "data")
