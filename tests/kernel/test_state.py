import enum
import json
from dataclasses import dataclass, field
from typing import NamedTuple

import pytest

import turnwright as tw
from turnwright.core import state


class Suit(enum.Enum):
    RED = "red"


class Card(NamedTuple):
    suit: Suit
    rank: int


@dataclass(frozen=True)
class Pile:
    cards: list[Card]


@dataclass(kw_only=True)
class Table:
    grid: list[list[int]] = field(default_factory=lambda: [[1], [2]])
    piles: dict[int, Pile] = field(default_factory=lambda: {2: Pile([Card(Suit.RED, 3)]), 1: Pile([])})
    maybe: list[int] | None = field(default_factory=lambda: [5])
    pair: tuple[list[int], str] = field(default_factory=lambda: ([1], "a"))
    rows: tuple[list[int], ...] = field(default_factory=lambda: ([1], [2]))
    fixed: tuple[Card, ...] = (Card(Suit.RED, 1),)


def test_a_copy_is_equal_and_shares_nothing_that_can_change():
    table = Table()
    twin = state.copier(Table)(table)
    assert twin == table
    for changeable in (twin.grid[0], twin.piles[2].cards, twin.maybe, twin.pair[0], twin.rows[1]):
        changeable.clear()
    assert table == Table()
    assert twin.fixed is table.fixed


def test_saving_keeps_types_and_order():
    loaded = state.load(Table, json.loads(json.dumps(state.dump(Table, Table()))))
    assert loaded == Table()
    assert list(loaded.piles) == [2, 1]
    assert loaded.fixed[0].suit is Suit.RED


@pytest.mark.parametrize("kind", [set[int], list, dict, object, list[int] | dict[str, int]])
def test_a_type_that_cannot_be_copied_safely_is_refused(kind):
    with pytest.raises(tw.Refusal, match="can't hold"):
        state.copier(kind)
