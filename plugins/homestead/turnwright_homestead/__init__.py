"""Homestead, by Darryl Hardin: a lawman and a bandit buy their posses and fight over a town or a desert."""

from pathlib import Path

import turnwright as tw
from turnwright_homestead import hooks, versions
from turnwright_homestead.content import stock_cards
from turnwright_homestead.options import OPTIONS, prepare
from turnwright_homestead.phases import PHASES
from turnwright_homestead.state import State
from turnwright_homestead.tables import Tables

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="homestead",
    title="Homestead",
    min_players=2,
    max_players=2,
    round_limit=30,
    state=State,
    hooks=hooks,
    phases=PHASES,
    rules=Path(__file__).with_name("rules.md"),
    rules_version=versions.CURRENT,
    options=OPTIONS,
    content=stock_cards,
    prepare=prepare,
    tables=Tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
