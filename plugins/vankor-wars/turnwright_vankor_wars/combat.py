"""Smushes, smush-offs and shots. Each asks the combat hook, and destroys whichever piece it says has losses."""

from functools import lru_cache

import turnwright as tw
from turnwright_vankor_wars.movement import advance
from turnwright_vankor_wars.moves import Move, Shot
from turnwright_vankor_wars.pieces import LARGE, RANGES, SIZE_NAMES, WEAPONS
from turnwright_vankor_wars.scoring import capture
from turnwright_vankor_wars.state import Army, Match, Piece

SMUSHING, SHOOTING = (("smush", 1),), (("shot", 1),)


@lru_cache(maxsize=4096)
def resolve(attacker: tw.Force, defender: tw.Force) -> tuple[tw.Toll, tw.Toll]:
    """A defender without a die is destroyed. Otherwise the lower die is, and a tie destroys neither."""
    if not defender.dice:
        return tw.Toll(attacker.strength, 0), tw.Toll(0, 1)
    attack, defense = sum(attacker.dice), sum(defender.dice)
    return tw.Toll(attack, int(attack < defense)), tw.Toll(defense, int(defense < attack))


def smush(match: Match, seat: int, start: int, end: int) -> None:
    """A large enters an enemy's square."""
    victim = _piece_at(match, end)
    is_smush_off = victim.size == LARGE
    dice = match.chance.dice(2) if is_smush_off else ()
    attack, defense = match.combat(
        tw.Force(seat, dice[:1], LARGE, SMUSHING), tw.Force(victim.seat, dice[1:], victim.size)
    )
    if match.telling:
        match.tell(_smush_story(match, start, end, attack, defense))
    has_won, has_lost = _destroy(match, start, end, attack, defense)
    if has_won and not has_lost:
        advance(match, start, end)
    elif has_lost and not has_won:
        advance(match, end, start)
    elif is_smush_off and not has_won:
        match.push(Reroll.name, seat, (start, end))


class Reroll(tw.Automatic):
    """A tied smush-off goes on. Its detail is the two squares."""

    name = "smush-off"

    def run(self, match: Match, seat: int) -> None:
        smush(match, seat, *match.detail)


def _smush_story(match: Match, start: int, end: int, attack: tw.Toll, defense: tw.Toll) -> str:
    attacker, victim, names = _named(match, start), _named(match, end), match.tables.names
    if _piece_at(match, end).size != LARGE:
        if defense.losses > 0 >= attack.losses:
            return f"{attacker} smushes {victim}."
        return f"{attacker} runs into {victim}{_verdict(attack, defense)}."
    if attack.losses <= 0 and defense.losses <= 0:
        ending = "They roll again"
    elif attack.losses > 0 and defense.losses > 0:
        ending = "Both are destroyed"
    else:
        winner, loser = (start, end) if defense.losses > 0 else (end, start)
        ending = f"{tw.who(_piece_at(match, winner).seat)} captures the other and moves to {names[loser]}"
    return f"Smush-off: {attacker} rolls {attack.total} and {victim} rolls {defense.total}. {ending}."


def add_shots(moves: list[Move], match: Match, army: Army) -> None:
    tables, occupied = match.tables, match.state.occupied
    enemies = occupied ^ army.held
    for size in RANGES:
        in_range = tables.in_range[size]
        for square in army.squares[size]:
            if in_range[square] and in_range[square] & enemies:
                for shot in tables.shots[size][square]:
                    if enemies & tables.bit[shot.target] and not occupied & shot.must_be_clear:
                        moves.append(shot)


def shoot(match: Match, seat: int, shot: Shot) -> None:
    victim = _piece_at(match, shot.target)
    attack, defense = match.combat(tw.Force(seat, (), shot.size, SHOOTING), tw.Force(victim.seat, (), victim.size))
    if match.telling:
        shooter, target = _named(match, shot.start), _named(match, shot.target)
        match.tell(f"{shooter} fires its {WEAPONS[shot.size]} at {target}{_verdict(attack, defense)}.")
    _destroy(match, shot.start, shot.target, attack, defense)


def _destroy(match: Match, start: int, end: int, attack: tw.Toll, defense: tw.Toll) -> tuple[bool, bool]:
    """Returns whether the defender fell, and whether the attacker did."""
    attacker, defender = _piece_at(match, start), _piece_at(match, end)
    if defense.losses > 0:
        capture(match.state, attacker.seat, end)
    if attack.losses > 0:
        capture(match.state, defender.seat, start)
    return defense.losses > 0, attack.losses > 0


def _verdict(attack: tw.Toll, defense: tw.Toll) -> str:
    if attack.losses > 0:
        return ", and both are destroyed" if defense.losses > 0 else ", and is destroyed itself"
    return " and destroys it" if defense.losses > 0 else ", which survives"


def _piece_at(match: Match, square: int) -> Piece:
    piece = match.state.piece_at(square)
    assert piece is not None
    return piece


def _named(match: Match, square: int) -> str:
    seat, size = _piece_at(match, square)
    return f"{tw.who(seat)}'s {SIZE_NAMES[size]} at {match.tables.names[square]}"
