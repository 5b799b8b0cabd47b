"""Warrior Owls: Battle for the Tree. Secret teams, dice battles, and five Specks to hold."""

from pathlib import Path

import turnwright as tw
from turnwright_warrior_owls import hooks
from turnwright_warrior_owls.attacking import Advancing, Attacking
from turnwright_warrior_owls.content import stock_cards
from turnwright_warrior_owls.movement import Movement
from turnwright_warrior_owls.placing import Placing
from turnwright_warrior_owls.state import State
from turnwright_warrior_owls.tables import Tables, check_tree

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="warrior-owls",
    title="Warrior Owls",
    min_players=2,
    max_players=8,
    round_limit=18,
    state=State,
    hooks=hooks,
    phases=[Placing(), Attacking(), Advancing(), Movement()],
    rules=Path(__file__).with_name("rules.md"),
    options=[
        tw.Option(
            "teamwork",
            "rotate",
            "Team-mates rotate their team's turns, or agree on them while the first of them enters every move.",
            choices=("rotate", "agree"),
        ),
        tw.Option("tree", "oak", "The board, from the trees in the card set."),
    ],
    content=stock_cards,
    prepare=check_tree,
    tables=Tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
