"""Tree Hunters: arrange three pyramids to hunt the player on your left and hold off the one on your right."""

from pathlib import Path

import turnwright as tw
from turnwright_tree_hunters import hooks
from turnwright_tree_hunters.content import Cards
from turnwright_tree_hunters.first_player import settle_first_player
from turnwright_tree_hunters.phases import Move, Score
from turnwright_tree_hunters.state import State
from turnwright_tree_hunters.tables import build_tables

TURNWRIGHT_API = 1

_HERE = Path(__file__).parent

GAME = tw.Game(
    id="tree-hunters",
    title="Tree Hunters",
    min_players=2,
    max_players=5,
    round_limit=30,
    state=State,
    hooks=hooks,
    phases=[Score(), Move()],
    rules=_HERE / "rules.md",
    options=[
        tw.Option("target", 8, "The first to this many points wins.", low=1, high=1000),
        tw.Option("lone-pieces", False, "House rule: a piece on its own counts as a unit."),
        tw.Option("first-player", 0, "The seat that starts, counting from 1. With 0 it is drawn by lot.", high=5),
        tw.Option(
            "births", "", "Each seat's birth, as in 1990-05-17T08:30+02:00,1985-11-02: the moon picks who starts."
        ),
    ],
    content=lambda: tw.load_content(Cards, _HERE / "data"),
    prepare=settle_first_player,
    tables=build_tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
