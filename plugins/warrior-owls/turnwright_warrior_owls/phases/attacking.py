"""The attack phase: any number of rolls against adjacent enemies, and takings of empty spaces, until `stop`."""

from collections.abc import Iterator, Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import commands, narration, refusals, tabletop, tactics
from turnwright_warrior_owls.board import Ways
from turnwright_warrior_owls.combat import defence_dice, most_attack_dice
from turnwright_warrior_owls.holding import STAYS_BEHIND, give_up_if_empty, lose_owls, spare_owls
from turnwright_warrior_owls.moves import STOP, Attack, Take
from turnwright_warrior_owls.odds import odds_starting_with
from turnwright_warrior_owls.phases.advancing import begin_advance
from turnwright_warrior_owls.state import Conquest, Match, Roll, State
from turnwright_warrior_owls.teams import OPPONENT, TACTIC_NAMES, TEAM_NAMES


def why_not_attack(state: State, ways: Ways, team: int, origin: int, target: int) -> str | None:
    """What forbids the team to attack or take the target from the origin, if anything."""
    if state.holder[origin] != team:
        return refusals.ORIGIN_NOT_HELD
    if target not in ways[origin]:
        return refusals.NOT_ADJACENT
    if state.holder[target] == team:
        return refusals.TARGET_ALREADY_HELD
    if state.owls[origin] <= STAYS_BEHIND:
        return refusals.NO_OWL_TO_SPARE
    return None


def roll_dice(match: Match, seat: int, attack: Attack) -> None:
    """One roll. If the last defender falls, at least as many owls advance as there were attacking dice."""
    state, origin, target = match.state, attack.origin, attack.target
    team = state.teams[seat]
    enemy = OPPONENT[team]
    attackers, defenders = spare_owls(state, origin), state.owls[target]

    attacking = tw.Force(seat, match.chance.dice(attack.dice), attackers)
    defending = tw.Force(state.teams.index(enemy), match.chance.dice(defence_dice(defenders)), defenders)
    attackers_toll, defenders_toll = match.combat(attacking, defending)  # combat.compare_dice, and any house rules.
    attackers_lost = _at_most(attackers, attackers_toll.losses)
    defenders_lost = _at_most(defenders, defenders_toll.losses)
    lose_owls(state, team, origin, attackers_lost)
    lose_owls(state, enemy, target, defenders_lost)
    state.last_roll = Roll(origin, target, attacking.dice, defending.dice)
    match.report(narration.rolled, seat, state.last_roll, attackers_lost, defenders_lost)

    if state.owls[target]:
        return
    survivors = attackers - attackers_lost
    if survivors:
        begin_advance(match, seat, Conquest(origin, target, fewest_owls=min(attack.dice, survivors)))
    else:
        give_up_if_empty(state, target)  # Only a house rule can kill the last owls of both sides at once.


def take_empty_space(match: Match, seat: int, take: Take) -> None:
    """No dice are rolled, and one owl or more advance."""
    begin_advance(match, seat, Conquest(take.origin, take.target, fewest_owls=1))
    match.report(narration.taken, seat, take)


def _at_most(owls: int, losses: int) -> int:
    """A house rule may ask for more losses than there are owls, or for fewer than none."""
    return losses if 0 <= losses <= owls else max(0, min(losses, owls))


class Attacking(tw.Phase):
    name = "attack"
    usage = (
        ("attack FROM TO [DICE]", "Roll once, with the most dice unless you give a number."),
        ("battle FROM TO [keep N]", "Attack until it is decided, never risking the last N owls."),
        ("take FROM TO [OWLS]", "Enter an empty space."),
        tactics.USAGE,
        ("stop", "Stop attacking, and go on to movement."),
        ("end", "End your turn without moving."),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Any]:
        state = match.state
        team, ways = state.teams[seat], match.tables.ways(state.shut_door)
        moves: list[Any] = []
        for origin in state.held[team]:
            if state.owls[origin] <= STAYS_BEHIND:
                continue  # Most spaces have one owl, and needn't be asked about each neighbour.
            most_dice = most_attack_dice(spare_owls(state, origin))
            for target, way in ways[origin].items():
                if why_not_attack(state, ways, team, origin, target):
                    continue
                if state.owls[target]:
                    moves += way.attacks_up_to[most_dice]
                else:
                    moves.append(way.take)  # A spy or net doesn't fight, so a room with only that is empty too.
        if not tactics.why_not_play(match, team):
            moves.append(TACTIC_NAMES[team])
        moves.append(STOP)
        return moves

    def play(self, match: Match, seat: int, move: Any) -> None:
        if isinstance(move, Attack):
            roll_dice(match, seat, move)
        elif isinstance(move, Take):
            take_empty_space(match, seat, move)
        elif move == STOP:
            match.report(narration.stopped, seat)
            return
        else:
            tactics.play(match, seat)
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return f"Attack for {TEAM_NAMES[match.state.teams[seat]]}, take an empty space, or stop."

    def describe(self, match: Match, seat: int, move: Any) -> str:
        state = match.state
        if isinstance(move, Attack):
            attackers, defenders = spare_owls(state, move.origin), state.owls[move.target]
            return narration.odds_note(attackers, defenders, odds_starting_with(move.dice, attackers, defenders))
        return tactics.describe(match, state.teams[seat]) if move in TACTIC_NAMES else ""

    def touches(self, match: Match, seat: int, move: Any) -> Sequence[tw.Pick | str]:
        return tabletop.touches(match, seat, move)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Iterator[Any] | None:
        return commands.expand_attack(match, seat, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        state, verb = match.state, words[0]
        team = state.teams[seat]
        if verb in TACTIC_NAMES:
            return tactics.explain(match, team, verb)
        if verb not in ("attack", "battle", "take"):
            return None
        if problem := refusals.unreadable_route(match, words):
            return problem
        origin, target = commands.route_in(match, words)
        refusal = why_not_attack(state, match.tables.ways(state.shut_door), team, origin, target)
        refusal = refusal or refusals.mistyped_attack(verb, defenders=state.owls[target])
        most_dice = tw.plural(most_attack_dice(spare_owls(state, origin)), "die", "dice")
        return refusals.about_route(refusal, match, team, origin, target, most_dice=most_dice)
