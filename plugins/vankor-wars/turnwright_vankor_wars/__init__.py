"""Vankor Wars: race your pyramids out of the noble quarter to the exits, smushing and shooting on the way.

Where each section of rules.md is in the code:

    The pieces and the city    pieces.py, content.py and data/cities.toml
    Your turn                  turns.py and phases.py; movement.py, shooting.py and trading.py for each kind of move
    Smushing                   movement.py for who may enter a square, smushing.py and combat.py for what follows
    Exits                      exits.py, and movement.py for a return
    The end                    ending.py, scoring.py
    Typing a move              commands.py, routes.py

catalogue.py builds every step and shot once, from those rules. Events are worded in narration.py.
"""

from pathlib import Path

import turnwright as tw
from turnwright_vankor_wars import hooks
from turnwright_vankor_wars.catalogue import build_catalogue
from turnwright_vankor_wars.content import stock_cards
from turnwright_vankor_wars.options import OPTIONS, prepare
from turnwright_vankor_wars.phases import PHASES
from turnwright_vankor_wars.state import State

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
    rules_version=2,
    options=OPTIONS,
    content=stock_cards,
    prepare=prepare,
    tables=build_catalogue,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
