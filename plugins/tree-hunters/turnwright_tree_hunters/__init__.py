"""Tree Hunters: arrange three pyramids to hunt the player on your left and hold off the one on your right."""

from pathlib import Path

import turnwright as tw
from turnwright_tree_hunters import hooks
from turnwright_tree_hunters.content import stock_cards
from turnwright_tree_hunters.options import OPTIONS, prepare
from turnwright_tree_hunters.phases import PHASES
from turnwright_tree_hunters.state import State
from turnwright_tree_hunters.tables import build_tables

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="tree-hunters",
    title="Tree Hunters",
    min_players=2,
    max_players=5,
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
