"""How many steps apart spaces are, for the bots."""

from functools import lru_cache

import turnwright as tw
from turnwright_warrior_owls.board import GameBoard


@lru_cache(maxsize=256)
def steps_between(board: GameBoard, shut_door: int | None) -> list[list[int]]:
    """The length of the shortest route from each space to each other."""
    ways = board.ways(shut_door)
    spaces = range(len(ways))
    walks = [tw.distances([start], ways.__getitem__) for start in spaces]
    return [[walk[space] for space in spaces] for walk in walks]


@lru_cache(maxsize=64)
def steps_to_specks(board: GameBoard) -> list[int]:
    """By space: the steps to the nearest room in which a Speck starts."""
    speck_rooms = [room for room in board.rooms if board.opening_specks[room]]
    return [min(steps[room] for room in speck_rooms) for steps in steps_between(board, None)]
