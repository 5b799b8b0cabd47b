"""Tree Hunters: arrange three pyramids to hunt the player on your left and hold off the one on your right.

Where each section of rules.md is in the code:

    Places for pieces    arrangements.py, with the measurements in data/pyramids.toml
    Ratings              ratings.py
    Your turn            phases.py; scoring.py for the first half, and lifting.py for the second
    Typing a move        moves.py for the listed wording, commands.py for every other
    Options              options.py

catalogue.py works out every arrangement and move once. Events are worded in narration.py.
"""

from pathlib import Path

import turnwright as tw
from turnwright_tree_hunters import hooks
from turnwright_tree_hunters.catalogue import build_catalogue
from turnwright_tree_hunters.content import stock_cards
from turnwright_tree_hunters.options import OPTIONS, prepare
from turnwright_tree_hunters.phases import PHASES
from turnwright_tree_hunters.state import State

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="tree-hunters",
    title="Tree Hunters",
    min_players=2,
    max_players=8,
    usual_players=3,  # Two careful players always draw.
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
