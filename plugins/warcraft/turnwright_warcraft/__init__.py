"""Warcraft: The Board Game, by Kevin Wilson. An unofficial plugin for Turnwright.

Where each section of rules.md is in the code:

    A round            phases/movement.py, harvest.py, deploy.py and spend.py; forces.py moves the pieces
    Battles            phases/battles.py starts them, and battle/__init__.py lists their steps
    Cards              data/cards.toml and effects/; phases/cards.py and moments.py for who may play, and when
    Fewer questions    answers.py
    The end            endings.py, scoring.py
    Options            options.py, opening.py and data/scenarios.toml

Typed commands are read in commands.py. Events, prompts and refusals are worded in narration/.
"""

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
