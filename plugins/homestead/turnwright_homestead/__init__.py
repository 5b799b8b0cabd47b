"""Homestead, by Darryl Hardin: a lawman and a bandit buy their posses and fight over a town or a desert."""

from pathlib import Path

import turnwright as tw
from turnwright_homestead import hooks
from turnwright_homestead.content import stock_cards
from turnwright_homestead.phases import PHASES
from turnwright_homestead.phases.opening import settle_characters
from turnwright_homestead.state import State
from turnwright_homestead.tables import Tables

TURNWRIGHT_API = 1

GAME = tw.Game(
    id="homestead",
    title="Homestead",
    min_players=2,
    max_players=2,
    round_limit=21,
    state=State,
    hooks=hooks,
    phases=PHASES,
    rules=Path(__file__).parent / "rules.md",
    options=(
        tw.Option("map", "town", "The town's one street, or the desert of Cowboy Chess.", ("town", "desert")),
        tw.Option("characters", "choose,choose", "Each seat's character, such as billy,earp. Or choose, or random."),
        tw.Option("first-player", "lawman", "Who starts: a side, or a seat.", ("lawman", "bandit", "1", "2")),
    ),
    content=stock_cards,
    prepare=settle_characters,
    tables=Tables,
)


@tw.hook
def games() -> list[tw.Game]:
    return [GAME]
