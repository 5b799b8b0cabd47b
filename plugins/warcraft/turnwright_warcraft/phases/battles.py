"""Battles follow a Move or a Deploy in which enemies came to share a hex."""

import turnwright as tw
from turnwright_warcraft import endings, forces, raids
from turnwright_warcraft.battle.start import ChooseBattle
from turnwright_warcraft.state import Match

AFTER_MOVE, AFTER_DEPLOY = "move", "deploy"


class FightBattles(tw.Automatic):
    """The battles, one by one, and then the loss of workers and outposts that are left among enemy units.

    The detail is `AFTER_MOVE` or `AFTER_DEPLOY`.
    """

    name = "fight-battles"

    def run(self, match: Match, seat: int) -> None:
        state = match.state
        if state.clash:
            if forces.contested(state):
                match.again()
                match.push(ChooseBattle.name, seat)
                return
            raids.raze(match)
            state.clash, state.militia = False, []
        if match.detail == AFTER_MOVE:
            endings.check_gate(match, seat)
