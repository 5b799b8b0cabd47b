"""How strong a position is and how a combat may go, for prompts, standing answers and bots."""

from collections.abc import Sequence

from turnwright_homestead.combat import attack_of, fighters_on, icon_bonus
from turnwright_homestead.state import Army, Match
from turnwright_homestead.tables import Tables, leader_of


def strength(tables: Tables, army: Army, spaces: Sequence[int]) -> int:
    return attack_of(fighters_on(tables, army, spaces))


def strengths(tables: Tables, army: Army) -> list[int]:
    """By space."""
    attacks, found = tables.leaders[army.character].attacks, [0] * len(army.crowd)
    for kind, space in army.foot:
        found[space] += attacks[kind]
    for mount in army.mounts:
        if mount.riders:
            load = sum([attacks[rider] + tables.attack_per_rider[mount.kind] for rider in mount.riders])
            found[mount.piece.space] += attacks[mount.kind] + load
    return found


def icon_acts(match: Match, seat: int, icon: str) -> bool:
    """Whether an action roll of this icon would set off an Intel in play, or a Sniper that has a target."""
    tables, armies = match.tables, match.state.armies
    if icon in tables.snipers:
        return bool(tables.in_sight(armies[seat], icon) & armies[1 - seat].held)
    return icon in tables.intels and bool(armies[seat].in_play(icon))


def chance_that_icon_acts(match: Match, seat: int) -> float:
    """On one roll of the seat's die."""
    die = leader_of(match, seat).die
    return sum(icon_acts(match, seat, face.icon) for face in die) / len(die)


def best_party(tables: Tables, by_space: Sequence[float], main: int) -> list[int]:
    """The main fighter's space, and those of the strongest friends who could aid it."""
    ground = tables.ground
    if not ground.most_helpers:
        return [main]
    helpers = sorted([near for near in ground.neighbours[main] if by_space[near]], key=by_space.__getitem__)
    return [main, *helpers[-ground.most_helpers :]]


def chances(match: Match, attacker: int, ours: Sequence[int], theirs: Sequence[int]) -> tuple[float, float]:
    """Of winning and of losing an attack, over both dice. Snipers and Intels are left out."""
    tables, armies = match.tables, match.state.armies
    attackers = fighters_on(tables, armies[attacker], ours)
    defenders = fighters_on(tables, armies[1 - attacker], theirs)
    us, them = leader_of(match, attacker), leader_of(match, 1 - attacker)
    lead = attack_of(attackers) + us.attack_bonus - attack_of(defenders) - them.defence_bonus
    attacks = [lead + number + icon_bonus(tables, icon, attackers, len(defenders)) for number, icon in us.die]
    defences = [number + icon_bonus(tables, icon, defenders, len(attackers)) for number, icon in them.die]
    wins = losses = 0
    for attack in attacks:
        for defence in defences:
            wins += attack > defence
            losses += attack < defence
    rolls = len(attacks) * len(defences)
    return wins / rolls, losses / rolls
