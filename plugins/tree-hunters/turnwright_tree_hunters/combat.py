"""Offense against defense."""

from functools import lru_cache

import turnwright as tw
from turnwright_tree_hunters.state import Match


@lru_cache(maxsize=4096)
def resolve(offense: int, defense: int) -> tuple[tw.Toll, tw.Toll]:
    """The defender's losses are the margin by which the offense is higher. Equal is not higher."""
    margin = max(0, offense - defense)
    return tw.Toll(offense, 0), tw.Toll(defense, margin)


def hunt(match: Match, hunter: int) -> tuple[tw.Toll, tw.Toll]:
    """The hunter's offense against its prey's defense, as the pieces lie now, by `resolve` and any house rules."""
    catalogue, arrangements = match.tables, match.state.arrangements
    prey = catalogue.prey[hunter]
    return match.combat(catalogue.attacks[hunter][arrangements[hunter]], catalogue.defenses[prey][arrangements[prey]])
