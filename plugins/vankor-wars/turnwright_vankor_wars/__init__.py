"""Vankor Wars: race your pyramids out of the noble quarter to the exits, smushing and shooting on the way."""

from pathlib import Path

import turnwright as tw
from turnwright_vankor_wars import hooks
from turnwright_vankor_wars.content import Cards, check_city
from turnwright_vankor_wars.phases import PHASES
from turnwright_vankor_wars.state import State
from turnwright_vankor_wars.tables import build_tables

TURNWRIGHT_API = 1

_HERE = Path(__file__).parent

GAME = tw.Game(
    id="vankor-wars",
    title="Vankor Wars",
    min_players=2,
    max_players=4,
    round_limit=30,
    state=State,
    hooks=hooks,
    phases=PHASES,
    rules=_HERE / "rules.md",
    options=[tw.Option("city", "vankor", "The board, by its id in the card set.")],
    content=lambda: tw.load_content(Cards, _HERE / "data"),
    prepare=check_city,
    tables=build_tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
