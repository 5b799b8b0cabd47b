"""The only source of chance: keyed for real matches, fast for simulation."""

import hashlib
import hmac
import secrets
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

T = TypeVar("T")

SIMULATED = "simulated "  # Begins the seed of a match from the lab, whose dice came from `FastChance`.
_BLOCK = 4096


class Chance:
    __slots__ = ()

    def _below(self, limit: int) -> int:
        raise NotImplementedError

    def roll(self, sides: int = 6) -> int:
        """One die, from 1 to `sides`."""
        return self._below(sides) + 1

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple([self.roll(sides) for _ in range(count)])

    def pick(self, items: Sequence[T]) -> T:
        return items[self._below(len(items))]

    def draw(self, bag: list[T]) -> T:
        """Take a random item out of the bag."""
        item = self.pick(bag)
        bag.remove(item)
        return item

    def shuffled(self, items: Iterable[T]) -> list[T]:
        bag = list(items)
        return [self.draw(bag) for _ in range(len(bag))]


class FastChance(Chance):
    __slots__ = ("_random",)

    def __init__(self, stream: Random) -> None:
        self._random = stream.random

    def _below(self, limit: int) -> int:
        return int(self._random() * limit)

    def roll(self, sides: int = 6) -> int:
        return int(self._random() * sides) + 1

    def dice(self, count: int, sides: int = 6) -> tuple[int, ...]:
        random = self._random
        rolled = []
        for _ in range(count):  # Quicker than a comprehension for a handful of dice.
            rolled.append(int(random() * sides) + 1)
        return tuple(rolled)


class KeyedChance(Chance):
    """Outcome number n depends on the seed and n alone, so anyone who learns the seed can check it."""

    __slots__ = ("counter", "drawn", "seed")

    def __init__(self, seed: str, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter
        self.drawn: list[list[int]] = []

    def _below(self, limit: int) -> int:
        if self.seed.startswith(SIMULATED):
            value = int(_fractions(self.seed, self.counter // _BLOCK + 1)[self.counter] * limit)
        else:
            value = keyed_number(self.seed, f"chance:{self.counter}") % limit
        self.counter += 1
        self.drawn.append([value + 1, limit])
        return value


@lru_cache(maxsize=2)
def _fractions(seed: str, blocks: int) -> list[float]:
    stream = Random(seed)
    return [stream.random() for _ in range(_BLOCK * blocks)]


def keyed_number(seed: str, label: str) -> int:
    return int.from_bytes(hmac.digest(seed.encode(), label.encode(), "sha256"))


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()
