"""What matches set up alike have in common: the map, each character's figures, and the moves."""

from collections.abc import Callable, Iterable
from string import digits
from typing import Any, TypeVar

import turnwright as tw
from turnwright_homestead import content, moves
from turnwright_homestead.maps import Desert, Ground, Town
from turnwright_homestead.state import COINS, TOKEN, Face, Match, Piece

MOVES_IN_A_TURN = 3
TOKEN_SPEED = 1
MOST_ROOMS_KEPT = 16  # A street has few patterns of room, but a desert has too many to keep.

K = TypeVar("K")
V = TypeVar("V")
M = TypeVar("M", moves.Place, moves.March, moves.Dismount)


class Memo(dict[K, V]):
    """A table that fills as it is read. Most of what could be looked up never is."""

    def __init__(self, build: Callable[[K], V]) -> None:
        self._build = build

    def __missing__(self, key: K) -> V:
        self[key] = value = self._build(key)
        return value


class Fan(dict[int, tuple[M, ...]]):
    """Moves that each need room on one space. `fan[room & fan.span]` is those that have it."""

    __slots__ = ("moves", "span")

    def __init__(self, every_move: Iterable[M]) -> None:
        self.moves: tuple[M, ...] = tuple(every_move)
        self.span: int = sum(move.needs for move in self.moves)

    def __missing__(self, room: int) -> tuple[M, ...]:
        possible = tuple([move for move in self.moves if move.needs & room])
        if len(self) < MOST_ROOMS_KEPT:
            self[room] = possible
        return possible


class Leader:
    """A character's card, with its ability worked into the figures that the rules read."""

    def __init__(self, card: content.Character, units: dict[str, content.Unit]) -> None:
        self.name, self.side = card.name, card.side
        self.die = tuple(Face(face.number, face.icon) for face in card.die)
        self.costs = {kind: unit.cost for kind, unit in units.items()}
        self.attacks = {kind: unit.attack for kind, unit in units.items()}
        self.moves = MOVES_IN_A_TURN
        self.rerolls = self.extra_income = self.attack_bonus = self.defence_bonus = 0
        self.units_travel = True
        match card.ability:
            case content.Price(unit=kind, cost=cost):
                self.costs[kind] = min(cost, self.costs[kind])
                self.ability = f"pays {self.costs[kind]} for each {units[kind].name}"
            case content.Reroll(times=times):
                self.rerolls = times
                self.ability = f"may roll an action roll again {'once' if times == 1 else f'{times} times'}"
            case content.UnitAttack(unit=kind, amount=amount):
                self.attacks[kind] += amount
                self.ability = f"each {units[kind].name} has +{amount} attack"
            case content.CombatBonus(when=when, amount=amount):
                self.attack_bonus, self.defence_bonus = (amount, 0) if when == "attacking" else (0, amount)
                self.ability = f"+{amount} when {when}"
            case content.ExtraIncome(coins=coins):
                self.extra_income = coins
                self.ability = f"collects {tw.plural(coins, 'coin')} more"
            case content.ExtraMoves(moves=extra):
                self.moves += extra
                self.ability = f"has {self.moves} moves a turn"
            case content.NoTravel():
                self.units_travel = False
                self.ability = "places units as soon as they are bought"
        offers = [moves.Buy(f"buy {kind}", kind, cost) for kind, cost in self.costs.items()]
        affordable = [[offer for offer in offers if offer.cost <= coins] for coins in range(COINS + 1)]
        self.purchases = [(*some, moves.DONE) if some else () for some in affordable]  # By coins in hand.


class Tables:
    def __init__(self, options: dict[str, Any], seats: int, cards: content.Cards) -> None:
        self.units = units = cards.units
        self.ground: Ground = (Town if options["map"] == "town" else Desert)(cards.maps[options["map"]])
        self.leaders: Memo[str, Leader] = Memo(lambda name: Leader(cards.characters[name], units))
        self.seats = {kind: unit.carries for kind, unit in units.items()}
        self.attack_per_rider = {
            kind: unit.perk.amount if isinstance(unit.perk, content.AttackPerRider) else 0
            for kind, unit in units.items()
        }
        self.snipers = [kind for kind, unit in units.items() if isinstance(unit.bonus, content.Snipe)]
        self.intels = {
            kind: unit.bonus.units for kind, unit in units.items() if isinstance(unit.bonus, content.BringForward)
        }
        self.placings = Memo(self._placings)  # By kind and the token's space.
        self.rider_placings = Memo(self._rider_placing)  # By kind and the mount's name.
        self.marches = Memo(self._marches)  # By piece, as if the map were empty.
        self.token_marches = [self._marches(Piece(TOKEN, space)) for space in self.ground.spaces]
        self.boardings = Memo(self._boardings)  # By mount, then by each piece within its move of it.
        self.dismounts = Memo(self._dismounts)  # By rider and mount.
        self.attacks = Memo(self._attack)  # By the two spaces.
        self.shots = Memo(self._shot)  # By piece and rider.
        self.calls = Memo(self._call)  # By piece, rider and destination.
        self.clearings = [moves.Clear(f"clear {name}", space) for space, name in enumerate(self.ground.names)]
        self.aids = [moves.Aid(f"aid {name}", space) for space, name in enumerate(self.ground.names)]
        self._boarding = Memo(self._make_boarding)

    def card(self, name: str) -> content.Unit:
        return self.units[kind_of(name)]

    def speed(self, name: str) -> int:
        return TOKEN_SPEED if name == TOKEN else self.card(name).move

    def notation(self, piece: Piece, rider: str = "") -> str:
        """How a move names a piece, or one of its riders."""
        return f"{rider} {piece.name}" if rider else f"{piece.name} {self.ground.names[piece.space]}"

    def title(self, name: str) -> str:
        """How a sentence names a piece."""
        number = name.removeprefix(kind_of(name))
        return TOKEN if name == TOKEN else self.card(name).name + (number and f" #{number}")

    def _placings(self, key: tuple[str, int]) -> Fan[moves.Place]:
        kind, token = key
        pieces = [Piece(kind, space) for space in self.ground.zones[token]]
        return Fan(moves.Place(f"place {self.notation(p)}", p, self.seats[kind], 1 << p.space) for p in pieces)

    def _rider_placing(self, key: tuple[str, str]) -> moves.PlaceRider:
        kind, mount = key
        return moves.PlaceRider(f"place {kind} {mount}", kind, mount)

    def _marches(self, piece: Piece) -> Fan[moves.March]:
        speed, names = self.speed(piece.name), self.ground.names
        return Fan(
            moves.March(f"move {self.notation(piece)} {names[to]}", piece, Piece(piece.name, to), 1 << to, speed)
            for to, steps in sorted(self.ground.distances[piece.space].items())
            if 0 < steps <= speed
        )

    def _boardings(self, mount: Piece) -> dict[Piece, moves.Board]:
        near = [
            Piece(kind, space)
            for kind, unit in self.units.items()
            for space, steps in self.ground.distances[mount.space].items()
            if steps <= unit.move and not unit.carries
        ]
        return {move.piece: move for move in (self._boarding[piece, mount.name] for piece in near)}

    def _make_boarding(self, key: tuple[Piece, str]) -> moves.Board:
        piece, mount = key
        return moves.Board(f"mount {self.notation(piece)} {mount}", piece, mount, self.speed(piece.name))

    def _dismounts(self, key: tuple[str, Piece]) -> Fan[moves.Dismount]:
        rider, (mount, space) = key
        return Fan(
            moves.Dismount(f"dismount {rider} {mount} {self.ground.names[to]}", mount, Piece(rider, to), 1 << to)
            for to in self.ground.landings[space]
        )

    def _attack(self, front: tuple[int, int]) -> moves.Attack:
        squares = [self.ground.names[space] for space in front if self.ground.has_detours]  # A street has one front.
        return moves.Attack(" ".join(["attack", *squares]), *front)

    def _shot(self, key: tuple[Piece, str]) -> moves.Shoot:
        return moves.Shoot(f"snipe {self.notation(*key)}", *key)

    def _call(self, key: tuple[Piece, str, int]) -> moves.Bring:
        piece, rider, to = key
        return moves.Bring(f"bring {self.notation(piece, rider)} {self.ground.names[to]}", *key)


def kind_of(name: str) -> str:
    return name.rstrip(digits)


def leader_of(match: Match, seat: int) -> Leader:
    return match.tables.leaders[match.state.armies[seat].character]
