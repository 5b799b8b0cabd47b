"""Warcraft: The Board Game, by Kevin Wilson. An unofficial plugin for Turnwright."""

from pathlib import Path

import turnwright as tw
from turnwright_warcraft import hooks
from turnwright_warcraft.options import OPTIONS, prepare
from turnwright_warcraft.state import State
from turnwright_warcraft.steps import PHASES
from turnwright_warcraft.tables import Tables

TURNWRIGHT_API = 1


def _stock_content() -> tw.Content:
    from turnwright_warcraft.content import stock_cards  # Listing the games needn't define its forty models.

    return stock_cards()


GAME = tw.Game(
    id="warcraft",
    title="Warcraft: The Board Game",
    min_players=2,
    max_players=4,
    round_limit=30,
    state=State,
    hooks=hooks,
    phases=PHASES,
    rules=Path(__file__).with_name("rules.md"),
    options=OPTIONS,
    content=_stock_content,
    prepare=prepare,
    tables=Tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
