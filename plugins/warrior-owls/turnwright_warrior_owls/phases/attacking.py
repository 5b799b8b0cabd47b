"""The attack phase, and the advance that follows a conquest."""

from collections.abc import Iterator, Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls import commands, reasons, tactics
from turnwright_warrior_owls.combat import MOST_ATTACK_DICE, MOST_DEFENCE_DICE, battle_odds
from turnwright_warrior_owls.moves import STOP, Advance, Attack, Take
from turnwright_warrior_owls.state import NOBODY, TACTIC_NAMES, TEAM_NAMES, Match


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
        team, owls, holder = state.teams[seat], state.owls, state.holder
        ways = match.tables.ways[state.shut_door]
        moves: list[Any] = []
        for space, stack in enumerate(owls):
            if stack > 1 and holder[space] == team:
                for way in ways[space]:
                    if holder[way.target] != team:
                        if owls[way.target]:
                            moves += way.attacks[stack]
                        else:
                            moves.append(way.take)
        if tactics.can_play_tactic(match, team):
            moves.append(TACTIC_NAMES[team])
        moves.append(STOP)
        return moves

    def play(self, match: Match, seat: int, move: Any) -> None:
        if move is STOP:
            if match.telling:
                match.tell(f"{tw.who(seat)} makes no more attacks.")
            return
        if type(move) is Attack:
            _roll(match, seat, move)
        elif type(move) is Take:
            match.push("advance", seat, (move.origin, move.target, 1))
            if match.telling:
                match.tell(f"{tw.who(seat)} takes {match.tables.names[move.target]} unopposed.")
        else:
            tactics.play_tactic(match, seat)
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return f"Attack for {TEAM_NAMES[match.state.teams[seat]]}, take an empty space, or stop."

    def describe(self, match: Match, seat: int, move: Any) -> str:
        owls = match.state.owls
        if type(move) is Attack and move.dice == min(MOST_ATTACK_DICE, owls[move.origin] - 1):
            odds = battle_odds(owls[move.origin] - 1, owls[move.target])
            return f"a battle wins {'under 1%' if odds < 0.01 else f'{min(odds, 0.99):.0%}'}"
        return tactics.describe_tactic(match, match.state.teams[seat]) if move in TACTIC_NAMES else ""

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        return reasons.why_not_attack(match, seat, words)

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> Iterator[Any] | None:
        return commands.expand_attack(match, seat, words)


def _roll(match: Match, seat: int, attack: Attack) -> None:
    state, origin, target = match.state, attack.origin, attack.target
    owls, team = state.owls, state.teams[seat]
    attackers, defenders = owls[origin] - 1, owls[target]
    ours = match.chance.dice(attack.dice)
    theirs = match.chance.dice(MOST_DEFENCE_DICE if defenders > MOST_DEFENCE_DICE else defenders)
    our_toll, their_toll = match.combat(
        tw.Force(seat, ours, attackers), tw.Force(state.teams.index(1 - team), theirs, defenders)
    )
    lost, slain = our_toll.losses, their_toll.losses
    if not (0 <= lost <= attackers and 0 <= slain <= defenders):  # A house rule may ask for more than there are.
        lost, slain = max(0, min(lost, attackers)), max(0, min(slain, defenders))
    owls[origin] -= lost
    owls[target] -= slain
    state.alive[team] -= lost
    state.alive[1 - team] -= slain
    state.last_roll = (origin, target, ours, theirs)
    if match.telling:
        _tell_roll(match, seat, lost, slain)
    if slain < defenders:
        return
    if lost < attackers:
        state.conquering = True
        match.push("advance", seat, (origin, target, min(attack.dice, attackers - lost)))
    elif state.tokens[1 - team] != target:
        state.hand_over(target, NOBODY)


def roll_in_words(match: Match) -> str:
    assert match.state.last_roll is not None
    origin, target, *dice = match.state.last_roll
    ours, theirs = (" ".join(map(str, sorted(side, reverse=True))) for side in dice)
    return f"{match.tables.names[target]} from {match.tables.names[origin]}, rolling {ours} against {theirs}"


def _tell_roll(match: Match, seat: int, lost: int, slain: int) -> None:
    team = match.state.teams[seat]
    tolls = ((team, lost), (1 - team, slain))
    losses = [f"{TEAM_NAMES[side]} loses {tw.plural(count, 'owl')}" for side, count in tolls if count]
    match.tell(f"{tw.who(seat)} attacks {roll_in_words(match)}. {tw.listing(losses or ['No owl falls'])}.")


class Advancing(tw.Phase):
    """Its detail is (origin, target, the fewest owls that must move)."""

    name = "advance"
    usage = (
        ("advance OWLS [carry SPECKS]", "Move in, with Specks from the space that you leave."),
        ("advance all [carry SPECKS]", "Move in every owl but one."),
    )

    def moves(self, match: Match, seat: int) -> Sequence[Advance]:
        origin, _, fewest = match.detail
        specks = match.state.specks[origin]
        choices = specks + 1
        return match.tables.advances[specks][fewest * choices : match.state.owls[origin] * choices]

    def play(self, match: Match, seat: int, move: Advance) -> None:
        state, (origin, target, _) = match.state, match.detail
        state.hand_over(target, state.teams[seat])
        state.owls[origin] -= move.owls
        state.owls[target] = move.owls
        if move.specks:
            state.specks[origin] -= move.specks
            state.specks[target] += move.specks
        state.conquering = False
        if match.telling:
            names, found = match.tables.names, state.specks[target] - move.specks
            carrying = f", carrying {tw.plural(move.specks, 'Speck')}" if move.specks else ""
            capture = f", and captures {tw.plural(found, 'Speck')}" if found else ""
            owls = tw.plural(move.owls, "owl")
            match.tell(f"{tw.who(seat)} moves {owls} from {names[origin]} into {names[target]}{carrying}{capture}.")

    def prompt(self, match: Match, seat: int) -> str:
        origin, target, _ = match.detail
        return f"How many owls advance from {match.tables.names[origin]} into {match.tables.names[target]}?"

    def expand(self, match: Match, seat: int, words: Sequence[str]) -> list[str] | None:
        return commands.expand_advance(match, words)

    def explain(self, match: Match, seat: int, words: Sequence[str]) -> str | None:
        origin, target, fewest = match.detail
        names, most, specks = match.tables.names, match.state.owls[origin] - 1, match.state.specks[origin]
        why = f"as many as the {fewest} dice just rolled, and " if fewest > 1 else ""
        span = tw.plural(most, "owl") if fewest == most else f"{fewest} to {most} owls"
        carrying = f"They may carry up to {tw.plural(specks, 'Speck')}." if specks else "There is no Speck to carry."
        return f"Advance {span} into {names[target]}: {why}one stays in {names[origin]}. {carrying}"
