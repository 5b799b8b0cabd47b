"""How events, prompts and boards speak of units and cards."""

from collections.abc import Mapping, Sequence

import turnwright as tw
from turnwright_homestead import content
from turnwright_homestead.state import Army, Face, Piece
from turnwright_homestead.tables import Leader, Tables


def face(tables: Tables, rolled: Face) -> str:
    return f"{rolled.number}/{tables.units[rolled.icon].name}"


def located(tables: Tables, piece: Piece, rider: str = "") -> str:
    if rider:
        return f"{tables.title(rider)} off {tables.title(piece.name)}"
    return f"{tables.title(piece.name)} on {tables.ground.names[piece.space]}"


def load(tables: Tables, army: Army, name: str) -> str:
    """Its riders in brackets, if the name is that of a ridden mount."""
    riders = [rider for mount in army.mounts if mount.piece.name == name for rider in mount.riders]
    return f" (with {tw.listing(map(tables.title, riders))})" if riders else ""


def standing_on(tables: Tables, army: Army, spaces: Sequence[int]) -> str:
    pieces = [*army.foot, *(mount.piece for mount in army.mounts)]
    titles = [tables.title(piece.name) + load(tables, army, piece.name) for piece in pieces if piece.space in spaces]
    return tw.listing(titles + ["the token"] * (army.token in spaces))


def counted(units: Mapping[str, int]) -> str:
    return tw.listing(tw.plural(count, kind) for kind, count in units.items())


def unit_card(tables: Tables, leader: Leader, kind: str) -> str:
    unit = tables.units[kind]
    parts = [tw.plural(leader.costs[kind], "coin"), f"move {unit.move}"]
    if leader.attacks[kind] or not unit.carries:
        parts.append(f"attack {leader.attacks[kind]}")
    if unit.carries:
        parts.append(f"carries {unit.carries}")
    if per_rider := tables.attack_per_rider[kind]:
        parts.append(f"attack {per_rider} a rider")
    match unit.bonus:
        case content.AddAttack(amount=amount):
            parts.append(f"icon +{amount}")
        case content.AttackPerEnemy(amount=amount):
            parts.append(f"icon +{amount} an enemy")
        case content.Snipe():
            parts.append("icon snipes")
        case content.BringForward(units=units):
            parts.append(f"icon brings {units}")
    return ", ".join(parts)
