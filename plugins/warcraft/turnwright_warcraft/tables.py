"""What is worked out once for all matches that are set up alike: the map, prices, factions and ready-made moves."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import turnwright as tw
from turnwright_warcraft.effects import EFFECTS
from turnwright_warcraft.hexes import NO_HEXES, HexSet, Layout, includes
from turnwright_warcraft.moves import Order, Step
from turnwright_warcraft.options import factions_allowed
from turnwright_warcraft.pieces import KINDS, MOBILE, OUTPOST, ROOM, TRAINED, UNITS, WORKER
from turnwright_warcraft.state import NOBODY, Player, stack_of

if TYPE_CHECKING:
    from turnwright_warcraft.content import Cards
    from turnwright_warcraft.content.models import Cost

GUARDS = "neutral guards"  # No faction's id has a space.
FAR = 99
_YIELDS = {"mine": "gold", "forest": "lumber"}


@dataclass(frozen=True, slots=True)
class Faction:
    name: str
    letter: str
    team: str
    strengths: tuple[tuple[int, ...], ...]  # By kind, then by level less one.
    abilities: tuple[tuple[tuple[str, ...], ...], ...]
    deck: tuple[str, ...]
    cards_at: dict[str, tuple[str, ...]]  # The deck's cards, by their moment.


class Exits(dict[HexSet, tuple[Step, ...]]):
    """The steps out of one stack, looked up by the set of those neighbours that are closed to it."""

    __slots__ = ("kind", "reach")

    def __init__(self, layout: Layout, kind: int, source: int, tired: bool) -> None:
        targets = layout.links(kind)[source]
        start, stack = f"move {'tired ' * tired}{KINDS[kind]} {layout.names[source]}", stack_of(kind, source)
        self.kind, self.reach = kind, tw.mask_of(targets)
        self[NO_HEXES] = tuple(
            Step(f"{start} {layout.names[target]}", kind, source, target, tired, stack, stack_of(kind, target))
            for target in targets
        )

    def __missing__(self, closed: HexSet) -> tuple[Step, ...]:
        self[closed] = steps = tuple(step for step in self[NO_HEXES] if not includes(closed, step.target))
        return steps


class Tables:
    """A match's `tables`. Its lists go by hex or by kind, and those of exits by stack."""

    def __init__(self, options: dict[str, Any], seats: int, content: Cards) -> None:
        self.scenario = scenario = content.scenarios.get(options["scenario"])
        self.setup = content.setups[scenario.setup if scenario else "standard"]
        self.target: int = options["target"] or 10**9  # Points don't win a scenario.
        self.one_kind: bool = options["one-kind"]
        self.has_teams: bool = options["teams"]
        self.guards = seats  # A scenario's neutral guards are a player after the last seat.

        self.layout = layout = content.layout(options["map"])
        self.names, self.points = layout.names, layout.points
        self.walks = [_by_hex(layout, layout.walks_from(hex)) for hex in layout.hexes]
        self.flights = [_by_hex(layout, layout.flights_from(hex)) for hex in layout.hexes]
        self.depletes = not (scenario and scenario.home_resources)
        self.yields = [
            _YIELDS.get(terrain, "") if self.depletes or set(around) & set(layout.towns) else ""
            for terrain, around in zip(layout.terrain, layout.neighbours, strict=True)
        ]
        self.sites = [hex for hex, good in enumerate(self.yields) if good]
        goals = [layout.hex_named(goal) for goal in scenario.goals] if scenario else []
        self.gate = goals[0] if scenario and scenario.victory == "hold-the-gate" else NOBODY
        self.prisons = goals if self.gate == NOBODY else []

        self.effects = {name: EFFECTS[card.does.effect](card.does) for name, card in content.cards.items()}
        self.card_names = {name: card.name for name, card in content.cards.items()}
        self.dealt = factions_allowed(options, content)
        self.factions = {name: _faction(content, name, with_points=not scenario) for name in self.dealt}
        if scenario:
            strengths = (tuple(range(2, scenario.guard_level + 2)),) * len(UNITS)
            self.factions[GUARDS] = Faction("Guards", "+", "", strengths, (((),) * scenario.guard_level,) * 3, (), {})

        units = [content.units[KINDS[kind]] for kind in TRAINED]
        self.supply = [*(unit.supply for unit in units), len(self.prisons) and 1, self.setup.outposts]
        self.most_buildings = [unit.buildings for unit in units]
        speeds = [unit.speed for unit in (*units, units[WORKER])]
        self.fresh = [[(speed,) * count for count in range(ROOM + 1)] for speed in speeds]  # By kind and number.

        self.exits = [Exits(layout, kind, hex, False) for hex in layout.hexes for kind in MOBILE]
        self.tired_exits = [Exits(layout, kind, hex, True) for hex in layout.hexes for kind in MOBILE]
        self.harvests = [Order(f"harvest {name}", "harvest", WORKER, hex) for hex, name in enumerate(self.names)]
        self.deploys = [
            [Order(f"deploy {KINDS[kind]} {name}", "deploy", kind, hex) for hex, name in enumerate(self.names)]
            for kind in TRAINED
        ]
        self.trains = [_purchases("train", [kind], units[kind])[0] for kind in TRAINED]
        self.builds = _purchases("build", TRAINED, content.costs["building"])
        self.upgrades = _purchases("upgrade", UNITS, content.costs["upgrade"])
        outpost = content.costs["outpost"]
        self.outposts = [
            Order(f"build outpost {name}", "build", OUTPOST, hex, outpost.gold, outpost.lumber)
            for hex, name in enumerate(self.names)
        ]

    def levels_to_go(self, player: Player, kind: int) -> int:
        """How many upgrades the player's units of this kind are below their top level."""
        return len(self.factions[player.faction].strengths[kind]) - player.levels[kind]

    def buildings_to_leave(self, level: int, kind: int) -> int:
        """An upgrade takes as many finished buildings as the level that it leaves, or all that exist."""
        return min(level, self.most_buildings[kind])


def _by_hex(layout: Layout, distances: dict[int, int]) -> list[int]:
    return [distances.get(hex, FAR) for hex in layout.hexes]


def _purchases(verb: str, kinds: Iterable[int], cost: Cost) -> list[Order]:
    return [Order(f"{verb} {KINDS[kind]}", verb, kind, 0, cost.gold, cost.lumber) for kind in kinds]


def _faction(content: Cards, name: str, with_points: bool) -> Faction:
    entry = content.factions[name]
    tracks = (entry.melee, entry.ranged, entry.flying)
    deck = tuple(
        card
        for card, copies in entry.deck.items()
        for _ in range(copies)
        if with_points or content.cards[card].does.effect != "victory-point"
    )
    cards_at: dict[str, tuple[str, ...]] = {}
    for card in dict.fromkeys(deck):
        moment = EFFECTS[content.cards[card].does.effect].moment
        cards_at[moment] = (*cards_at.get(moment, ()), card)
    strengths = tuple(tuple(level.strength for level in track) for track in tracks)
    abilities = tuple(tuple(level.abilities for level in track) for track in tracks)
    return Faction(entry.name, entry.letter, entry.team, strengths, abilities, deck, cards_at)
