"""Warrior Owls: Battle for the Tree. Secret teams, dice battles, and five Specks to hold."""

from pathlib import Path

import turnwright as tw
from turnwright_warrior_owls import hooks
from turnwright_warrior_owls.content import stock_cards
from turnwright_warrior_owls.options import OPTIONS, prepare
from turnwright_warrior_owls.phases import PHASES
from turnwright_warrior_owls.state import State
from turnwright_warrior_owls.tables import Tables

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
    options=OPTIONS,
    content=stock_cards,
    prepare=prepare,
    tables=Tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
