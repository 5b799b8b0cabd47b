"""How events, prompts and boards speak of units and cards."""

from collections.abc import Mapping, Sequence

import turnwright as tw
from turnwright_homestead import content
from turnwright_homestead.combat import ICON
from turnwright_homestead.leaders import Leader
from turnwright_homestead.state import TOKEN, Army, Face, Piece, Sum, kind_of
from turnwright_homestead.tables import Tables


def title(tables: Tables, name: str) -> str:
    """A piece's name in a sentence: "Horse #2"."""
    if name == TOKEN:
        return TOKEN
    kind = kind_of(name)
    number = name.removeprefix(kind)
    return tables.units[kind].name + (f" #{number}" if number else "")


def titles(tables: Tables, names: Sequence[str]) -> str:
    return tw.listing(title(tables, name) for name in names)


def face(tables: Tables, rolled: Face) -> str:
    return f"{rolled.number}/{tables.units[rolled.icon].name}"


def located(tables: Tables, piece: Piece, rider: str = "") -> str:
    if rider:
        return f"{title(tables, rider)} off {title(tables, piece.name)}"
    return f"{title(tables, piece.name)} on {tables.ground.names[piece.space]}"


def with_riders(tables: Tables, army: Army, piece: Piece) -> str:
    """The piece's title, and any riders in brackets."""
    riders = army.mount_named(piece.name).riders if piece.is_mount else ()
    return title(tables, piece.name) + (f" (with {titles(tables, riders)})" if riders else "")


def standing_on(tables: Tables, army: Army, spaces: Sequence[int]) -> str:
    named = [with_riders(tables, army, piece) for piece in army.pieces() if piece.space in spaces]
    if army.token in spaces:
        named.append("the token")
    return tw.listing(named)


def counted(units: Mapping[str, int]) -> str:
    return tw.listing(tw.plural(count, kind) for kind, count in units.items())


def spelled_out(tables: Tables, found: Sum) -> str:
    """As in "Gun-Slinger 2 + Gun-Slinger 2 + Gun-Slinger icon 2 + die 8 = 14"."""
    terms = []
    for label, amount in found.terms:
        what, _, detail = label.partition(" ")
        if not detail:
            what = tables.units[label].name
        elif what == ICON:
            what = f"{tables.units[detail].name} icon"
        if amount or detail:
            terms.append(f"{what} {amount}")
    if unexplained := found.total - sum(amount for _, amount in found.terms):
        terms.append(f"house rule {unexplained}")
    return f"{' + '.join(terms)} = {found.total}"


def ability(tables: Tables, leader: Leader) -> str:
    match leader.ability:
        case content.Price(unit=kind):
            return f"pays {leader.costs[kind]} for each {tables.units[kind].name}"
        case content.Reroll(times=times):
            return f"may roll an action roll again {'once' if times == 1 else f'{times} times'}"
        case content.UnitAttack(unit=kind, amount=amount):
            return f"each {tables.units[kind].name} has +{amount} attack"
        case content.CombatBonus(when=when, amount=amount):
            return f"+{amount} when {when}"
        case content.ExtraIncome(coins=coins):
            return f"collects {tw.plural(coins, 'coin')} more"
        case content.ExtraMoves():
            return f"has {leader.moves} moves a turn"
        case content.NoTravel():
            return "places units as soon as they are bought"


def unit_figures(tables: Tables, kind: str) -> str:
    unit = tables.units[kind]
    seats = f", carries {unit.carries}" if unit.carries else ""
    return f"move {unit.move}, attack {unit.attack}{seats}"


def unit_powers(tables: Tables, kind: str) -> str:
    """What a unit does besides moving and fighting, in sentences."""
    unit, sentences = tables.units[kind], []
    if unit.carries:
        sentences.append(f"Carries {unit.carries}, and needs a rider to move.")
    if per_rider := tables.attack_per_rider[kind]:
        sentences.append(f"+{per_rider} attack a rider.")
    if unit.attack or per_rider or not isinstance(unit.bonus, content.DoubleAttack):
        sentences.append(f"If you roll its icon, {_bonus(tables, unit)}.")
    return " ".join(sentences)


def _bonus(tables: Tables, unit: content.Unit) -> str:
    match unit.bonus:
        case content.DoubleAttack():
            return "one has double attack"
        case content.AddAttack(amount=amount):
            return f"one has +{amount} attack"
        case content.AttackPerEnemy(amount=amount):
            return f"one has +{amount} attack for each enemy"
        case content.Snipe():
            return f"it removes {'an enemy unit in its sight' if tables.ground.is_grid else 'any enemy unit'}"
        case content.BringForward(units=units):
            return f"it calls {'friends' if tables.ground.is_grid else f'up to {units}'} to its side"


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
