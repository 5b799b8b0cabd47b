"""The trade: once a turn, captures worth exactly 3 pips for one more die."""

from functools import lru_cache

import turnwright as tw
from turnwright_vankor_wars import narration
from turnwright_vankor_wars.moves import Trade
from turnwright_vankor_wars.pieces import LARGE, MEDIUM, SIZE_NAMES, SMALL
from turnwright_vankor_wars.scoring import give_up
from turnwright_vankor_wars.state import Army, Match, State

TRADES = (
    Trade("trade large", (LARGE,)),
    Trade("trade medium small", (MEDIUM, SMALL)),
    Trade("trade three smalls", (SMALL, SMALL, SMALL)),
)


def open_trades(state: State, army: Army) -> tuple[Trade, ...]:
    return () if state.has_traded else _affordable(army.captures)


@lru_cache(maxsize=4096)
def _affordable(captures: tuple[int, ...]) -> tuple[Trade, ...]:
    return tuple(
        trade for trade in TRADES if all(captures.count(size) >= trade.sizes.count(size) for size in trade.sizes)
    )


def why_not_open(state: State, army: Army) -> str:
    """Why a trade is not among `open_trades`."""
    if state.has_traded:
        return "You have already traded this turn."
    kept = tw.listing(f"a {SIZE_NAMES[size]}" for size in army.captures)
    return f"A trade takes exactly 3 points: a large, a medium and a small, or three smalls. Your captures: {kept}."


def make_trade(match: Match, seat: int, trade: Trade) -> None:
    state, die = match.state, match.chance.roll()
    give_up(state, seat, trade.sizes)
    state.has_traded = True
    state.dice += (die,)
    state.points += die
    match.report(narration.traded, seat, trade, die)
