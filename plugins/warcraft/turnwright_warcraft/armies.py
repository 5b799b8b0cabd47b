"""Questions about the two armies of a battle, and their dice."""

import turnwright as tw
from turnwright_warcraft import combat, wording
from turnwright_warcraft.moves import Pick
from turnwright_warcraft.state import (
    ATTACKERS,
    DEFENDERS,
    FLYING,
    KINDS,
    MELEE,
    UNITS,
    WORKER,
    Army,
    Battle,
    Fighter,
    Match,
)

PHASE_OF = (*UNITS, MELEE)  # By kind: workers called to arms fight in the melee phase.


def battle_of(match: Match) -> Battle:
    battle = match.state.battle
    assert battle is not None
    return battle


def seats_in(army: Army) -> set[int]:
    """Those who have a unit in the battle, and so may play cards."""
    return {fighter.seat for fighter in army.fighters + army.fallen}


def everyone(battle: Battle) -> set[int]:
    return seats_in(battle.armies[ATTACKERS]) | seats_in(battle.armies[DEFENDERS])


def _number_of(battle: Battle, seat: int) -> int:
    attackers = battle.armies[ATTACKERS]
    return int(seat != attackers.lead and seat not in seats_in(attackers))


def own(match: Match, seat: int) -> Army:
    battle = battle_of(match)
    return battle.armies[_number_of(battle, seat)]


def enemy(match: Match, seat: int) -> Army:
    battle = battle_of(match)
    return battle.armies[1 - _number_of(battle, seat)]


def is_marksman(match: Match, seat: int) -> bool:
    """Whether the casualty that the seat is choosing is its enemy's."""
    battle = battle_of(match)
    return _number_of(battle, seat) != battle.owing


def within_reach(match: Match, seat: int, hex: int) -> list[Fighter]:
    """The seat's fighters in the hex and its neighbours, less those on foot behind a wall."""
    layout, pieces = match.tables.layout, match.state.players[seat].pieces
    around = (hex, *layout.neighbours[hex])
    return [
        Fighter(seat, kind, near)
        for kind in (*UNITS, WORKER)
        for near, count in sorted(pieces[kind].items())
        if near in around
        and (kind != WORKER or (seat, near) in match.state.militia)
        and (kind == FLYING or (hex, near) not in layout.walls)
        for _ in range(count)
    ]


def awake(army: Army) -> list[Fighter]:
    """The fighters that attack this round."""
    fighters = army.fighters.copy()
    for sheep in army.sheep:
        fighters.remove(sheep)
    return fighters


def shooters(army: Army, phase: int) -> dict[int, int]:
    """How many of each seat's fighters attack in this phase."""
    counts: dict[int, int] = {}
    for seat, kind, _ in awake(army) if army.sheep else army.fighters:
        if PHASE_OF[kind] == phase:
            counts[seat] = counts.get(seat, 0) + 1
    return counts


def strength(match: Match, seat: int, kind: int) -> int:
    player, phase = match.state.players[seat], PHASE_OF[kind]
    return match.tables.factions[player.faction].strengths[phase][player.levels[phase] - 1]


def abilities(match: Match, seat: int, kind: int) -> tuple[str, ...]:
    if kind == WORKER:
        return ()
    player = match.state.players[seat]
    return match.tables.factions[player.faction].abilities[kind][player.levels[kind] - 1]


def gifted(match: Match, army: Army, ability: str) -> list[Fighter]:
    """The fighters that have the ability."""
    return [fighter for fighter in army.fighters if ability in abilities(match, fighter.seat, fighter.kind)]


def has_gift(match: Match, army: Army, seat: int, ability: str) -> bool:
    return any(fighter.seat == seat for fighter in gifted(match, army, ability))


def exposed(battle: Battle, army: Army) -> list[Fighter]:
    """The fighters that this phase's hits can take."""
    if battle.kind != MELEE or army.grounded:
        return army.fighters
    return [fighter for fighter in army.fighters if fighter.kind != FLYING]


def holders(battle: Battle, army: Army) -> int:
    return sum(fighter.hex == battle.hex for fighter in army.fighters)


def reluctance(match: Match, army: Army, fighter: Fighter | Pick) -> tuple[int, ...]:
    """Lowest for the cheapest casualty, from beside the hex before in it. The last in the hex goes last."""
    battle, cost = battle_of(match), match.tables.trains[fighter.kind]
    in_hex = fighter.hex == battle.hex
    return in_hex and holders(battle, army) == 1, cost.gold + cost.lumber, in_hex


def label(match: Match, army: Army, fighter: Fighter) -> str:
    """A fighter as moves name it, with its faction where the army has several."""
    text = f"{KINDS[fighter.kind]} {match.tables.names[fighter.hex]}"
    is_mixed = any(other.seat != fighter.seat for other in army.fighters)
    return f"{text} {match.state.players[fighter.seat].faction.split()[0]}" if is_mixed else text


def roll(match: Match, army: Army, force: tw.Force, count: int) -> tuple[int, ...]:
    """Dice for one player's attack, with any second roll of its misses. Notes the units that its 1s will raise."""
    battle, seat, highest = battle_of(match), force.seat, combat.highest_hit(force)
    assert seat is not None
    dice = first = match.chance.dice(count)
    second: tuple[int, ...] = ()
    if seat in battle.rerolling:
        kept = tuple(die for die in first if die <= highest)
        second = match.chance.dice(count - len(kept))
        dice = kept + second
    if 1 in dice and has_gift(match, army, seat, combat.RAISE_DEAD):
        army.raising += [seat] * dice.count(1)
    if match.telling:
        again = f", then {tw.listing(second)} for the misses" if second else ""
        hits = tw.plural(sum(die <= highest for die in dice), "hit")
        match.tell(
            f"{KINDS[battle.kind].title()}: {wording.who(match, seat)} needs {highest} or less, "
            f"and rolls {tw.listing(first)}{again}: {hits}."
        )
    return dice
