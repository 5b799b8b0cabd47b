"""A battle, from its first round to its end. Each step pushes the next, and above it the chances to play cards."""

from collections.abc import Sequence
from itertools import zip_longest

import turnwright as tw
from turnwright_warcraft import armies, combat, decks, forces, moments, scoring, wording
from turnwright_warcraft.moves import Order
from turnwright_warcraft.phases import clashes
from turnwright_warcraft.phases.base import Choice
from turnwright_warcraft.state import (
    ATTACKERS,
    DEFENDERS,
    FLYING,
    KINDS,
    MELEE,
    RANGED,
    ROOM,
    WORKER,
    Army,
    Battle,
    Fighter,
    Match,
)

FIRING_ORDER = (RANGED, FLYING, MELEE)
_BOTH = (ATTACKERS, DEFENDERS)
_POISON = [Order(f"poison {KINDS[kind]}", "poison", kind) for kind in sorted(FIRING_ORDER)]


class Muster(tw.Automatic):
    name = "muster"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        everyone = armies.everyone(battle)
        if match.telling:
            ours, theirs = (wording.several(unit.kind for unit in army.fighters) for army in battle.armies)
            match.tell(f"It is {ours} against {theirs}. Each player in it draws a card.")
        for other in decks.CLOCKWISE[match.seats][match.turn]:
            if other in everyone:
                decks.draw(match, other)
        _start_round(match, battle)


def _start_round(match: Match, battle: Battle) -> None:
    battle.round += 1
    battle.kind = FIRING_ORDER[0]
    if match.telling and battle.round > 1:
        match.tell(f"The battle goes into round {battle.round}.")
    match.push(StartPhase.name, match.turn, FIRING_ORDER[0])
    for army in reversed(battle.armies):
        army.sheep, army.fires_first = [], []
        if armies.gifted(match, army, combat.SLOW_POISON):
            match.push(Poison.name, army.lead)
    decks.offer(match, moments.BATTLE_ROUND, armies.everyone(battle))


class Poison(Choice):
    name = "poison"
    usage = (("poison KIND", "fire first in the ranged, flying or melee phase of this round"),)

    def moves(self, match: Match, seat: int) -> Sequence[Order]:
        army = armies.own(match, seat)
        doses = len(armies.gifted(match, army, combat.SLOW_POISON)) - len(army.fires_first)
        left = [_POISON[kind] for kind in FIRING_ORDER if kind not in army.fires_first and armies.shooters(army, kind)]
        return () if doses <= 0 else left[:1] if doses >= len(left) else left

    def play(self, match: Match, seat: int, move: Order) -> None:
        armies.own(match, seat).fires_first.append(move.kind)
        match.tell(f"Slow Poison lets the side of {tw.who(seat)} fire first in the {KINDS[move.kind]} phase.")
        match.again()

    def prompt(self, match: Match, seat: int) -> str:
        return "In which phase does Slow Poison let you fire first? `always poison` stops this question."


class StartPhase(tw.Automatic):
    """Its detail is the phase. Those in which nobody would roll are passed over."""

    name = "start-phase"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        attackers, defenders = battle.armies
        match.push(EndPhase.name, seat)
        for battle.kind in FIRING_ORDER[FIRING_ORDER.index(match.detail) :]:
            if armies.shooters(attackers, battle.kind) or armies.shooters(defenders, battle.kind):
                break
            if not (armies.holders(battle, attackers) and armies.holders(battle, defenders)):
                return
        else:
            return
        first = [number for number in _BOTH if battle.kind in battle.armies[number].fires_first]
        in_order: list[tuple[int, ...]] = [(first[0],), (1 - first[0],)] if len(first) == 1 else [_BOTH]
        for firing in reversed(in_order):
            match.push(Aim.name, seat, firing)
        if battle.kind == MELEE:
            decks.offer(match, moments.MELEE_PHASE, armies.everyone(battle))


class Aim(tw.Automatic):
    """Its detail, like that of `Fire`, is the armies that roll."""

    name = "aim"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        if rolling := [owner for army in match.detail for owner in armies.shooters(battle.armies[army], battle.kind)]:
            match.push(Fire.name, seat, match.detail)
            decks.offer(match, moments.BEFORE_ROLLING, rolling)


class Fire(tw.Automatic):
    name = "fire"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        for number, army in enumerate(battle.armies):
            rolling = armies.shooters(army, battle.kind) if number in match.detail else {}
            army.volleys = [_volley(match, battle, army, owner, count) for owner, count in rolling.items()]
        match.push(Tally.name, seat)
        decks.offer(match, moments.AFTER_ROLLING, armies.everyone(battle))


def _volley(match: Match, battle: Battle, army: Army, seat: int, count: int) -> tw.Force:
    modifiers = [(combat.EASED, battle.eased[seat])] if seat in battle.eased else []
    if combat.AREA_ATTACK in armies.abilities(match, seat, battle.kind) and any(
        fighter.seat == seat and fighter.kind == battle.kind for fighter in army.fighters
    ):
        modifiers.append((combat.AREA_ATTACK, 1))
    if armies.has_gift(match, army, seat, combat.BLOODLUST):
        count += 1
        match.tell(f"Bloodlust gives {tw.who(seat)} one more die.")
    force = tw.Force(seat, (), armies.strength(match, seat, battle.kind), tuple(modifiers))
    return tw.Force(seat, armies.roll(match, army, force, count), force.strength, force.modifiers)


class Tally(tw.Automatic):
    name = "tally"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        heals = [((combat.HEAL, 1),) if armies.gifted(match, army, combat.HEAL) else () for army in battle.armies]
        # A force has one strength, so allies' dice go through the combat hook separately.
        for volleys in zip_longest(*(army.volleys for army in battle.armies)):
            pair = [_as_force(match, *parts) for parts in zip(battle.armies, volleys, heals, strict=True)]
            for army, toll in zip(battle.armies, match.combat(*pair), strict=True):
                army.losses += max(0, toll.losses)
            if match.telling:
                _tell_of_ones(match, pair)
        for army in battle.armies:
            army.volleys = []
        if suffering := [army for army in battle.armies if army.losses]:
            match.push("casualties", seat, DEFENDERS)
            at_risk = [owner for army in suffering if armies.exposed(battle, army) for owner in armies.seats_in(army)]
            decks.offer(match, moments.BEFORE_CASUALTIES, at_risk)


def _as_force(match: Match, army: Army, volley: tw.Force | None, heal: tuple[tuple[str, int], ...]) -> tw.Force:
    owner, dice, strength, modifiers = volley or tw.Force(army.lead)
    return tw.Force(owner if owner != match.seats else None, dice, strength, modifiers + heal)


def _tell_of_ones(match: Match, pair: list[tw.Force]) -> None:
    for firing, target in (pair, pair[::-1]):
        if ones := firing.dice.count(1):
            casualties = tw.plural(ones, "casualty", "casualties")
            if firing.modifier(combat.AREA_ATTACK):
                match.tell(f"Area Attack adds {casualties}.")
            if target.modifier(combat.HEAL):
                match.tell(f"Heal prevents {casualties}.")


class EndPhase(tw.Automatic):
    """Both sides' casualties leave together, so that neither scores a hex that it is about to lose."""

    name = "end-phase"

    def run(self, match: Match, seat: int) -> None:
        battle = armies.battle_of(match)
        battle.eased, battle.rerolling, battle.last_fallen = {}, [], None
        for army in battle.armies:
            for fighter in army.fallen:
                forces.destroy(match, match.state.players[fighter.seat], fighter.kind, fighter.hex)
        for army in battle.armies:
            for owner in army.raising:
                _raise_dead(match, battle, army, owner)
            army.fallen, army.raising = [], []
        standing = [army for army in battle.armies if armies.holders(battle, army)]
        if len(standing) < len(battle.armies):
            _end_battle(match, battle, standing[0] if standing else None)
        elif battle.kind == FIRING_ORDER[-1]:
            _start_round(match, battle)
        else:
            match.push(StartPhase.name, seat, FIRING_ORDER[FIRING_ORDER.index(battle.kind) + 1])
        scoring.tend_captives(match)


def _raise_dead(match: Match, battle: Battle, army: Army, seat: int) -> None:
    """In the contested hex if there is room, or else where the player's other units fight from."""
    state, layout = match.state, match.tables.layout
    player = state.players[seat]
    posts = [fighter.hex for fighter in army.fighters + army.fallen if fighter.seat == seat]
    if player.side == state.players[army.lead].side:
        posts.insert(0, battle.hex)
    for hex in posts:
        kept_free = sum(
            prey.hex == hex and prey.kind != WORKER and state.players[prey.seat].side == player.side
            for prey in army.devoured
        )
        is_open = layout.terrain[hex] != "mountain" and (battle.hex, hex) not in layout.walls
        if is_open and player.reserve[MELEE] and state.sides[player.side].units[hex] + kept_free < ROOM:
            forces.muster(match, player, MELEE, hex)
            army.fighters.append(Fighter(seat, MELEE, hex))
            match.tell(f"{tw.who(seat)} raises a melee unit from the dead at {layout.names[hex]}.")
            return


def _end_battle(match: Match, battle: Battle, winner: Army | None) -> None:
    state, place = match.state, match.tables.names[battle.hex]
    if winner is None:
        match.tell(f"Nobody is left at {place}, so nobody wins the battle.")
    elif winner.lead < match.seats:
        match.tell(f"{tw.who(winner.lead)} wins the battle at {place}, and draws a card.")
        decks.draw(match, winner.lead)
    else:
        match.tell(f"The neutral guard holds {place}.")
    for army in battle.armies:
        for prey in army.devoured:
            if army is winner:
                forces.drop(match, state.players[prey.seat], prey.kind, prey.hex)
            else:
                state.players[prey.seat].reserve[prey.kind] += 1
            match.tell(f"The devoured {KINDS[prey.kind]} unit {'is set free' if army is winner else 'dies'}.")
    state.battle = None
    for seat, hex in state.militia:
        clashes.abandon_works(match, seat, hex)
    for army in battle.armies:
        if winner is not None and army is not winner:
            for seat in state.sides[state.players[army.lead].side].seats:
                clashes.lose_civilians(match, seat, 1 << battle.hex)
    clashes.raze(match, 1 << battle.hex & ~clashes.contested(state))
