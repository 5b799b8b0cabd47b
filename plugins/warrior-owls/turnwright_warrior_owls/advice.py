"""Rules of thumb for bots. They are given redealt matches, so they may read the whole state."""

import math
from collections.abc import Sequence
from typing import Any

from turnwright_warrior_owls import tactics
from turnwright_warrior_owls.combat import most_attack_dice
from turnwright_warrior_owls.distances import steps_between, steps_to_specks
from turnwright_warrior_owls.ending import BEATEN_AT
from turnwright_warrior_owls.holding import spare_owls
from turnwright_warrior_owls.moves import Advance, Attack, Carry, Fly, Place, Take
from turnwright_warrior_owls.outlook import Outlook, Stack
from turnwright_warrior_owls.phases.advancing import conquest_in_hand
from turnwright_warrior_owls.scoring import specks_held
from turnwright_warrior_owls.state import Match
from turnwright_warrior_owls.teams import GOOD, OPPONENT, OWLS_A_TEAM, TACTIC_NAMES
from turnwright_warrior_owls.turns import round_of_turn

NEVER = -1.0

# Placing: a team's own owls, and then the enemy's.
PILE = 0.3  # For each owl that is already there.
NEAR_SPECKS = 2.0  # For each step nearer to the nearest Speck,
CENTRAL = 0.02  # and for each step fewer to all of them.
SCATTER = 3.4
FAR_AWAY = 0.14
OFF_SPECKS = 9.0

# Attacking, in chances of winning.
IMPATIENCE = 0.0015  # For each round that has passed, so that a standoff ends.
KEEP_TACTIC = 1e-06  # So that a tactic that gains nothing is kept.

# Moving, for each owl.
GATHER = 0.19  # A step toward the main stack.
PRESS = 0.28  # A step toward a Speck, without the lead.
HUNT = 0.06  # A step toward the enemy, with it.
MERGE = 0.0019  # For each owl that it joins.
SAFE_STACK = 0.0025  # For each owl more that guards a Speck.


def chance_of_winning(match: Match, seat: int) -> float:
    """Specks count for more as the end nears, and owls for less."""
    state = match.state
    if not state.revealed:
        return 0.5
    team, specks = state.teams[seat], specks_held(state)
    time_left = min((min(state.alive) - BEATEN_AT) / (OWLS_A_TEAM - BEATEN_AT), 1.0)
    lead = (specks[team] - specks[OPPONENT[team]]) * (0.9 - 0.6 * time_left)
    lead += (state.alive[team] - state.alive[OPPONENT[team]]) * (0.05 + 0.2 * time_left)
    return 1 / (1 + math.exp(-lead))


def merits(match: Match, seat: int, moves: Sequence[Any]) -> list[float] | None:
    """Stopping and ending are worth 0, so a move above that is worth making."""
    team = match.state.teams[seat]
    if match.phase == "place":
        return _rate_places(match, team, moves)
    if match.phase == "attack":
        outlook = Outlook(match, team)
        return [_rate_attack(match, outlook, move) for move in moves]
    if match.phase == "advance":
        return _rate_advances(match, Outlook(match, team), moves)
    if match.phase == "movement":
        return _rate_movements(match, Outlook(match, team), moves)
    return None


def _rate_places(match: Match, team: int, moves: Sequence[Place]) -> list[float]:
    """A team piles its own owls where they will reach the most Specks, and scatters the other's far from them."""
    board, state = match.tables, match.state
    steps, to_specks = steps_between(board, None), steps_to_specks(board)
    speck_rooms = [room for room in board.rooms if state.specks[room]]
    merits = []
    for space, owls in enumerate(state.owls):
        is_own = (space in board.rooms) == (team == GOOD)
        if is_own:
            tour = sum(steps[space][room] for room in speck_rooms)
            merits.append(PILE * owls - NEAR_SPECKS * to_specks[space] - CENTRAL * tour)
        else:
            merits.append(FAR_AWAY * to_specks[space] - SCATTER * owls - OFF_SPECKS * state.specks[space])
    return [merits[move.outside] + merits[move.room] for move in moves]


def _rate_attack(match: Match, outlook: Outlook, move: Any) -> float:
    """What the best march that begins this way adds to the chance of winning."""
    state = match.state
    if not isinstance(move, Attack | Take):
        return _rate_tactic(match, outlook) if move in TACTIC_NAMES else 0.0
    if isinstance(move, Attack) and move.dice < most_attack_dice(spare_owls(state, move.origin)):
        return NEVER
    stack = Stack(move.origin, state.owls[move.origin], state.specks[move.origin])
    gain = outlook.enter(move.target, stack, outlook.tally) - outlook.stay(stack, outlook.tally)
    return gain + IMPATIENCE * (match.round - round_of_turn(1)) if isinstance(move, Attack) else gain


def _rate_tactic(match: Match, outlook: Outlook) -> float:
    now = outlook.tally
    lead = outlook.lead_with(tactics.tactic_room(match, outlook.team), now.lead)
    after = now._replace(lead=lead, enemy_owls=now.enemy_owls - tactics.victims(match, outlook.team))
    return outlook.chance(after) - outlook.chance(now) - KEEP_TACTIC


def _rate_advances(match: Match, outlook: Outlook, moves: Sequence[Advance]) -> list[float]:
    """Either the fewest owls go or all that can, and the Specks keep together. Both stacks may then march on."""
    state = match.state
    conquest = conquest_in_hand(state)
    origin, target = conquest.origin, conquest.target
    owls, specks = state.owls[origin], state.specks[origin]
    tally = outlook.tally._replace(lead=outlook.lead_with(target, outlook.tally.lead))
    merits = []
    for move in moves:
        if move.owls not in (conquest.fewest_owls, spare_owls(state, origin)) or move.specks not in (0, specks):
            merits.append(NEVER)
            continue
        ahead = Stack(target, move.owls, state.specks[target] + move.specks, passed=(origin,))
        behind = Stack(origin, owls - move.owls, specks - move.specks, passed=(target,))
        more_ahead = ahead.owls - behind.owls
        together = MERGE * abs(more_ahead) + SAFE_STACK * move.specks * more_ahead / 10
        merits.append(outlook.march(ahead, tally) + outlook.march(behind, tally) + together)
    return merits


def _rate_movements(match: Match, outlook: Outlook, moves: Sequence[Any]) -> list[float]:
    """Specks go where they are safest. Owls gather on the main stack, which goes after what the team lacks."""
    state = match.state
    owls, specks, steps = state.owls, state.specks, steps_between(match.tables, state.shut_door)
    home = max(state.held[outlook.team], key=lambda space: owls[space] + 0.5 * specks[space])
    prizes = [space for space, count in enumerate(specks) if count and state.holder[space] != outlook.team]
    is_pressing = outlook.tally.lead <= 0 and bool(prizes)
    goals = prizes if is_pressing else [space for space in state.held[outlook.enemy] if owls[space]]

    def away(space: int) -> int:
        return min([steps[space][goal] for goal in goals], default=0)

    def relief(space: int, more_owls: int, more_specks: int) -> float:
        before = outlook.exposure(space, owls[space], specks[space])
        return before - outlook.exposure(space, owls[space] + more_owls, specks[space] + more_specks)

    def rate(move: Any) -> float:
        if isinstance(move, Carry):
            safety = relief(move.origin, 0, -1) + relief(move.target, 0, 1)
            return safety + SAFE_STACK * (owls[move.target] - owls[move.origin] - 0.5)
        if not isinstance(move, Fly):
            return _rate_tactic(match, outlook) if move in TACTIC_NAMES else 0.0
        origin, target, left = move.origin, move.target, owls[move.origin] - move.owls
        if left > 1 or (not left and specks[origin]):
            return NEVER
        merit = relief(origin, -move.owls, 0) + relief(target, move.owls, 0)
        merit += MERGE * move.owls * (owls[target] - left)
        if origin != home:
            merit += GATHER * move.owls * (steps[origin][home] - steps[target][home])
        return merit + (PRESS if is_pressing else HUNT) * move.owls * (away(origin) - away(target))

    return [rate(move) for move in moves]
