"""The question that each phase of a turn asks."""

import turnwright as tw
from turnwright_homestead import combat, odds
from turnwright_homestead.details import Call, Spill
from turnwright_homestead.moves import Attack, Clear
from turnwright_homestead.narration import phrases
from turnwright_homestead.state import Match
from turnwright_homestead.tables import purchases_travel


def place(match: Match, seat: int) -> str:
    return f"Place {phrases.counted(match.state.armies[seat].travelling)} by your token."


def buy(match: Match, seat: int) -> str:
    coins = tw.plural(match.state.armies[seat].coins, "coin")
    return f"You have {coins}. What will you buy, to place {'next turn' if purchases_travel(match, seat) else 'now'}?"


def move(match: Match, seat: int) -> str:
    return f"You have {tw.plural(match.state.moves_left, 'move')} left before you roll or attack. Who moves?"


def roll(match: Match, seat: int) -> str:
    listed = {type(move) for move in match.moves}
    attack = "attack, " if Attack in listed else ""
    clear = "clear the empty mounts, " if Clear in listed else ""
    return f"Will you {attack}{clear}make an action roll, or end your turn?"


def reroll(match: Match, seat: int) -> str:
    return f"You rolled {phrases.face(match.tables, match.state.rolled(seat))}. Will you reroll or keep it?"


def aid(match: Match, seat: int) -> str:
    state = match.state
    ours = _strength(match, seat, *state.fighting[seat])
    theirs = _strength(match, 1 - seat, *state.fighting[1 - seat])
    return f"You have {ours} against {theirs}. Who aids {match.tables.ground.names[state.main_fighter(seat)]}?"


def snipe(match: Match, seat: int) -> str:
    return f"Your {phrases.title(match.tables, match.detail)} has a shot. {_how_it_stands(match, seat)}At whom?"


def bail(match: Match, seat: int) -> str:
    mount = phrases.title(match.tables, Spill(*match.detail).mount)
    return f"Your {mount} was shot. Who dismounts? Riders who find no room are lost."


def bring(match: Match, seat: int) -> str:
    call = Call(*match.detail)
    units = "as many as fit" if call.units_left is None else tw.plural(call.units_left, "unit")
    return f"Your {phrases.title(match.tables, call.intel)} may bring {units}. {_how_it_stands(match, seat)}Who comes?"


BY_PHASE = {ask.__name__: ask for ask in (place, buy, move, roll, reroll, aid, snipe, bail, bring)}


def _strength(match: Match, seat: int, *spaces: int) -> int:
    return odds.strength(match.tables, match.state.armies[seat], spaces)


def _how_it_stands(match: Match, seat: int) -> str:
    if not match.state.fighting:
        return ""
    if match.state.combat_is_off:
        return "The combat ends after it. "
    attacker, defender = combat.sides(match)
    attack, defence = match.combat(attacker.force, defender.force)
    ours, theirs = (attack, defence) if seat == match.turn else (defence, attack)
    return f"So far you have {ours.total} against {theirs.total}. "
