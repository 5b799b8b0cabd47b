"""A large enters an enemy's square: a smush or, against another large, a smush-off."""

import turnwright as tw
from turnwright_vankor_wars import narration
from turnwright_vankor_wars.combat import SMUSH, fight
from turnwright_vankor_wars.exits import reach_exits
from turnwright_vankor_wars.pieces import LARGE
from turnwright_vankor_wars.state import Match


def smush(match: Match, seat: int, start: int, end: int) -> None:
    """The winner takes the loser's square, even a defender out of turn. A tied smush-off is rolled again."""
    is_smush_off = match.state.occupant(end).size == LARGE
    attacker, defender = fight(match, SMUSH, start, end, with_dice=is_smush_off)
    match.report(narration.smush_off if is_smush_off else narration.smushed, attacker, defender)
    if defender.is_destroyed and not attacker.is_destroyed:
        _take_square(match, start, end)
    elif attacker.is_destroyed and not defender.is_destroyed:
        _take_square(match, end, start)
    elif is_smush_off and not defender.is_destroyed:
        match.push(Reroll.name, seat, (start, end))


def _take_square(match: Match, own_square: int, losers_square: int) -> None:
    piece = match.state.lift(own_square)
    match.state.put(piece, losers_square)
    if exits := match.tables.plan.exits_beside[losers_square]:
        reach_exits(match, piece.seat, losers_square, exits)


class Reroll(tw.Automatic):
    """A tied smush-off goes on."""

    name = "smush-off"

    def run(self, match: Match, seat: int) -> None:
        attackers_square, defenders_square = match.detail
        smush(match, seat, attackers_square, defenders_square)
