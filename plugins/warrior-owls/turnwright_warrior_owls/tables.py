"""All that follows from the tree and the options alone, built once: its ways, and every move along them."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import turnwright as tw
from turnwright_warrior_owls.combat import MOST_ATTACK_DICE
from turnwright_warrior_owls.content import Cards, Tree
from turnwright_warrior_owls.moves import Advance, Attack, Carry, Fly, Place, Take
from turnwright_warrior_owls.state import OWLS_A_TEAM, TACTIC_NAMES

COUNTS = range(OWLS_A_TEAM + 1)


class Door(NamedTuple):
    outside: int
    room: int


@dataclass(frozen=True, slots=True)
class Way:
    """From one space to an adjacent one. Attacks and flights are indexed by the owls in the space that they leave."""

    target: int
    take: Take
    attacks: list[tuple[Attack, ...]]
    flights: list[tuple[Fly, ...]]


class Tables:
    def __init__(self, options: dict[str, Any], seats: int, cards: Cards) -> None:
        self.tree = tree = cards.trees[options["tree"]]
        self.spaces = [*tree.rooms, *tree.outside]
        self.names = names = [space.name for space in self.spaces]
        self.numbers = {name: number for number, name in enumerate(names)}
        self.rooms, self.ring = range(len(tree.rooms)), range(len(tree.rooms), len(names))
        self.doors = [Door(self.numbers[space.name], self.numbers[space.door]) for space in tree.outside]
        self.passages = [(self.numbers[room.name], self.numbers[other]) for room in tree.rooms for other in room.joins]
        self.ring_links = list(zip(self.ring, [*self.ring[1:], self.ring[0]], strict=True))
        self.opening_specks = [room.specks for room in tree.rooms] + [0] * len(self.ring)
        # Round 1 is the placing round, so a team's nth turn is in round n + 1.
        self.tactic_round = [cards.tactics[name].from_turn + 1 for name in TACTIC_NAMES]
        self.rotates = options["teamwork"] == "rotate"
        self.placing_round = [("place", turn % seats) for turn in range(OWLS_A_TEAM)]

        every_way = self._every_way()
        self.ways: dict[int | None, list[list[Way]]] = {None: every_way}  # By the door that is shut, then by space.
        for number, door in enumerate(self.doors):
            self.ways[number] = [
                [way for way in ways if {space, way.target} != set(door)] for space, ways in enumerate(every_way)
            ]
        self.steps = {shut: _steps_between(ways) for shut, ways in self.ways.items()}
        prizes = [room for room in self.rooms if self.opening_specks[room]]
        self.steps_to_specks = [min(steps[room] for room in prizes) for steps in self.steps[None]]
        self.steps_to_ring = [min(steps[space] for space in self.ring) for steps in self.steps[None]]
        self.places = [Place(f"place {names[a]} {names[b]}", a, b) for a, b in product(self.ring, self.rooms)]
        self.carries = [
            [Carry(f"carry {origin} {target}", a, b) for b, target in enumerate(names)]
            for a, origin in enumerate(names)
        ]
        self.advances = _advances(tree)

    def _every_way(self) -> list[list[Way]]:
        links = [*self.passages, *self.ring_links, *self.doors]
        ways: list[list[Way]] = [[] for _ in self.names]
        for origin, target in sorted({*links, *((b, a) for a, b in links)}):
            route = f"{self.names[origin]} {self.names[target]}"
            attacks = [Attack(f"attack {route} {n}", origin, target, n) for n in range(1, MOST_ATTACK_DICE + 1)]
            flights = [Fly(f"fly {route} {owls}", origin, target, owls) for owls in COUNTS[1:]]
            ways[origin].append(
                Way(
                    target,
                    Take(f"take {route}", origin, target),
                    [tuple(attacks[: max(owls - 1, 0)]) for owls in COUNTS],
                    [tuple(flights[:owls]) for owls in COUNTS],
                )
            )
        return ways


def _steps_between(ways: list[list[Way]]) -> list[list[int]]:
    """The length of the shortest route from each space to each other."""
    adjacent = [[way.target for way in onward] for onward in ways]
    walks = [tw.distances([start], adjacent.__getitem__) for start in range(len(ways))]
    return [[walk[space] for space in range(len(ways))] for walk in walks]


def _advances(tree: Tree) -> list[list[Advance]]:
    """By the Specks at hand: every advance, in order of its owls."""
    most = sum(room.specks for room in tree.rooms)
    every = [
        Advance(f"advance {owls} carry {specks}" if specks else f"advance {owls}", owls, specks)
        for owls, specks in product(COUNTS, range(most + 1))
    ]
    return [[advance for advance in every if advance.specks <= at_hand] for at_hand in range(most + 1)]
