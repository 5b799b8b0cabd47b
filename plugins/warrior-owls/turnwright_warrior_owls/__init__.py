"""Warrior Owls: Battle for the Tree. Secret teams, dice battles, and five Specks to hold.

Where each section of rules.md is in the code:

    The board              board.py and data/trees.toml; holding.py for who holds a space; scoring.py for its Specks
    Secrets and placing    dealing.py, phases/placing.py
    A turn                 turns.py
    Attack                 phases/attacking.py, combat.py for the dice, phases/advancing.py
    Movement               phases/movement.py
    Tactics                tactics.py and data/tactics.toml
    The end                ending.py, scoring.py; versions.py for the tie-break

Shorthands such as `battle` are in commands.py. Events are worded in narration.py, and refusals in refusals.py.
"""

from pathlib import Path

import turnwright as tw
from turnwright_warrior_owls import hooks
from turnwright_warrior_owls.board import GameBoard
from turnwright_warrior_owls.content import stock_cards
from turnwright_warrior_owls.options import OPTIONS, prepare
from turnwright_warrior_owls.phases import PHASES
from turnwright_warrior_owls.state import State

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="warrior-owls",
    title="Warrior Owls",
    min_players=2,
    max_players=8,
    round_limit=18,
    state=State,
    hooks=hooks,
    phases=PHASES,
    rules=Path(__file__).with_name("rules.md"),
    rules_version=2,
    options=OPTIONS,
    content=stock_cards,
    prepare=prepare,
    tables=GameBoard,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
