"""Vankor Wars: race your pyramids out of the noble quarter to the exits, smushing and shooting on the way."""

from pathlib import Path

import turnwright as tw
from turnwright_vankor_wars import hooks
from turnwright_vankor_wars.content import stock_cards
from turnwright_vankor_wars.options import OPTIONS, prepare
from turnwright_vankor_wars.phases import PHASES
from turnwright_vankor_wars.state import State
from turnwright_vankor_wars.tables import build_tables

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="vankor-wars",
    title="Vankor Wars",
    min_players=2,
    max_players=4,
    round_limit=30,
    state=State,
    hooks=hooks,
    phases=PHASES,
    rules=Path(__file__).with_name("rules.md"),
    options=OPTIONS,
    content=stock_cards,
    prepare=prepare,
    tables=build_tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
