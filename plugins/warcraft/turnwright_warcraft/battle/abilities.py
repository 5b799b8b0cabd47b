"""The five abilities. Each works while a unit that has it is in the battle."""

from turnwright_warcraft import forces
from turnwright_warcraft.battle import armies
from turnwright_warcraft.battle.combat import AREA_ATTACK, HEAL
from turnwright_warcraft.narration import battle_events as events
from turnwright_warcraft.pieces import MELEE, ROOM, UNITS
from turnwright_warcraft.state import Army, Battle, Fighter, Match

BLOODLUST, RAISE_DEAD, SLOW_POISON = "bloodlust", "raise-dead", "slow-poison"


def _fighters_with(match: Match, army: Army, ability: str) -> list[Fighter]:
    """A polymorphed unit keeps its ability. One that has fallen or been devoured doesn't."""
    return [fighter for fighter in army.fighters if ability in armies.abilities(match, fighter.seat, fighter.kind)]


def _seat_has(match: Match, army: Army, seat: int, ability: str) -> bool:
    return any(fighter.seat == seat for fighter in _fighters_with(match, army, ability))


def has_heal(match: Match, army: Army) -> bool:
    """Heal protects the whole army, and works once however many have it. `combat` counts what it saves."""
    return bool(_fighters_with(match, army, HEAL))


def has_area_attack(match: Match, army: Army, seat: int, phase: int) -> bool:
    """Area Attack is only for the dice of the units that have it. `combat` counts what it adds."""
    return any(unit.seat == seat and unit.kind == phase for unit in _fighters_with(match, army, AREA_ATTACK))


def has_bloodlust(match: Match, army: Army, seat: int) -> bool:
    """Bloodlust gives its player one more die in each phase in which they roll. `volleys` rolls it."""
    return _seat_has(match, army, seat, BLOODLUST)


def slow_poison_doses(match: Match, army: Army) -> int:
    """In how many phases of a round the army fires first: one for each such unit. `rounds.Poison` picks them."""
    return len(_fighters_with(match, army, SLOW_POISON))


def note_dead_to_raise(match: Match, army: Army, seat: int, dice: tuple[int, ...]) -> None:
    """With Raise Dead, each 1 that a player rolls earns a melee unit when the phase ends."""
    ones = dice.count(1)
    if ones and _seat_has(match, army, seat, RAISE_DEAD):
        army.raising += [seat] * ones


def raise_dead(match: Match, battle: Battle, army: Army, seat: int) -> None:
    """Add a melee unit from the reserve: in the contested hex, or else where the player's other units fight from."""
    player = match.state.players[seat]
    if not player.reserve[MELEE]:
        return
    posts = [fighter.hex for fighter in army.fighters + army.fallen if fighter.seat == seat]
    if match.state.are_allied(seat, army.lead):  # A third player stays out of the contested hex.
        posts.insert(0, battle.hex)
    for hex in posts:
        if _can_rise_at(match, battle, army, seat, hex):
            forces.muster(match, player, MELEE, hex)
            army.fighters.append(Fighter(seat, MELEE, hex))
            match.report(events.dead_raised, seat, hex)
            return


def _can_rise_at(match: Match, battle: Battle, army: Army, seat: int, hex: int) -> bool:
    state, layout = match.state, match.tables.layout
    if not layout.admits(MELEE, hex) or (battle.hex, hex) in layout.walls:
        return False
    devoured = [prey for prey in army.devoured if prey.hex == hex and prey.kind in UNITS]
    places_kept = sum(state.are_allied(seat, prey.seat) for prey in devoured)
    return state.side_of(seat).units[hex] + places_kept < ROOM
