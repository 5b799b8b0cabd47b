"""Questions about the two armies of a battle. Nothing here changes them."""

from typing import NamedTuple

from turnwright_warcraft.moves import Pick
from turnwright_warcraft.pieces import FLYING, KINDS, MELEE, RANGED, UNITS, WORKER
from turnwright_warcraft.state import ATTACKERS, DEFENDERS, Army, Battle, Fighter, Match

PHASE_OF = {MELEE: MELEE, RANGED: RANGED, FLYING: FLYING, WORKER: MELEE}  # Workers fight only when called to arms.


def battle_of(match: Match) -> Battle:
    battle = match.state.battle
    assert battle is not None
    return battle


def seats_in(army: Army) -> set[int]:
    """Those who have a unit in the army, and so may play cards. A casualty counts until its phase ends."""
    return {fighter.seat for fighter in army.fighters + army.fallen}


def everyone(battle: Battle) -> set[int]:
    return seats_in(battle.armies[ATTACKERS]) | seats_in(battle.armies[DEFENDERS])


def opposite(role: int) -> int:
    return DEFENDERS if role == ATTACKERS else ATTACKERS


def _role_of(battle: Battle, seat: int) -> int:
    attackers = battle.armies[ATTACKERS]
    return ATTACKERS if seat == attackers.lead or seat in seats_in(attackers) else DEFENDERS


def own(match: Match, seat: int) -> Army:
    battle = battle_of(match)
    return battle.armies[_role_of(battle, seat)]


def enemy(match: Match, seat: int) -> Army:
    battle = battle_of(match)
    return battle.armies[opposite(_role_of(battle, seat))]


def owing(match: Match) -> Army:
    """The army whose casualty is being chosen."""
    battle = battle_of(match)
    return battle.armies[battle.owing]


def is_marksman(match: Match, seat: int) -> bool:
    """Whether the casualty that the seat is choosing is its enemy's."""
    battle = battle_of(match)
    return _role_of(battle, seat) != battle.owing


def is_left_to_its_owner(match: Match, chooser: int, owner: int) -> bool:
    """A third player says which of its own units falls, unless a marksman does."""
    return not match.state.are_allied(chooser, owner) and not is_marksman(match, chooser)


def within_reach(match: Match, seat: int, hex: int) -> list[Fighter]:
    """The seat's fighters in the hex and its six neighbours, less those on foot behind a wall."""
    layout, pieces = match.tables.layout, match.state.players[seat].pieces
    around, found = (hex, *layout.neighbours[hex]), []
    for kind in (*UNITS, WORKER):
        for post, count in sorted(pieces[kind].items()):
            if post not in around:
                continue
            is_armed = kind != WORKER or (seat, post) in match.state.militia
            is_walled_off = kind != FLYING and (hex, post) in layout.walls
            if is_armed and not is_walled_off:
                found += [Fighter(seat, kind, post)] * count
    return found


def awake(army: Army) -> list[Fighter]:
    """The fighters that attack this round: all but the polymorphed."""
    fighters = army.fighters.copy()
    for sheep in army.polymorphed:
        fighters.remove(sheep)
    return fighters


def shooters(army: Army, phase: int) -> dict[int, int]:
    """How many of each seat's fighters attack in this phase."""
    counts: dict[int, int] = {}
    for seat, kind, _ in awake(army) if army.polymorphed else army.fighters:
        if PHASE_OF[kind] == phase:
            counts[seat] = counts.get(seat, 0) + 1
    return counts


def strength(match: Match, seat: int, kind: int) -> int:
    """What the seat's fighters of this kind hit on, at their present level."""
    player, phase = match.state.players[seat], PHASE_OF[kind]
    return match.tables.factions[player.faction].strengths[phase][player.levels[phase] - 1]


def abilities(match: Match, seat: int, kind: int) -> tuple[str, ...]:
    """What the seat's fighters of this kind can do, at their present level. Workers called to arms have none."""
    if kind == WORKER:
        return ()
    player = match.state.players[seat]
    return match.tables.factions[player.faction].abilities[kind][player.levels[kind] - 1]


def can_be_hit(battle: Battle, army: Army, kind: int) -> bool:
    """Melee hits can't take flyers, unless Ensnare or Web has grounded them."""
    return kind != FLYING or battle.phase != MELEE or army.grounded


def exposed(battle: Battle, army: Army) -> list[Fighter]:
    """The fighters that this phase's hits can take, in the hex or beside it."""
    return [fighter for fighter in army.fighters if can_be_hit(battle, army, fighter.kind)]


def holders(battle: Battle, army: Army) -> int:
    """How many of the army's fighters are in the contested hex itself."""
    return sum(fighter.hex == battle.hex for fighter in army.fighters)


def is_last_holder(battle: Battle, army: Army, fighter: Fighter | Pick) -> bool:
    return fighter.hex == battle.hex and holders(battle, army) == 1


class Reluctance(NamedTuple):
    """How unwillingly a fighter is given up, when nobody chooses. The lowest falls first."""

    is_last_holder: bool
    cost: int
    is_in_the_hex: bool


def reluctance(match: Match, army: Army, fighter: Fighter | Pick) -> Reluctance:
    battle, price = battle_of(match), match.tables.trains[fighter.kind]
    return Reluctance(is_last_holder(battle, army, fighter), price.gold + price.lumber, fighter.hex == battle.hex)


def label(match: Match, army: Army, fighter: Fighter) -> str:
    """A fighter as moves name it, with its faction where the army has several."""
    text = f"{KINDS[fighter.kind]} {match.tables.names[fighter.hex]}"
    is_mixed = any(other.seat != fighter.seat for other in army.fighters)
    return f"{text} {match.state.players[fighter.seat].faction.split()[0]}" if is_mixed else text
