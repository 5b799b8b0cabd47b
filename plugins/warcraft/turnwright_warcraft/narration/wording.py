"""Phrases that events, prompts and panels share."""

from collections import Counter
from collections.abc import Iterable

import turnwright as tw
from turnwright_warcraft.moves import Order
from turnwright_warcraft.pieces import KINDS, OUTPOST, UNITS
from turnwright_warcraft.state import Match, Work


def who(match: Match, seat: int) -> str:
    return "the neutral guard" if seat == match.tables.guards else tw.who(seat)


def goods(gold: int, lumber: int) -> str:
    parts = [f"{amount} {name}" for amount, name in ((gold, "gold"), (lumber, "lumber")) if amount]
    return tw.listing(parts) if parts else "nothing"


def price(order: Order) -> str:
    return goods(order.gold, order.lumber)


def one(kind: int) -> str:
    """As in "a melee unit" and "an outpost"."""
    return f"a {KINDS[kind]} unit" if kind in UNITS else f"{'an' if kind == OUTPOST else 'a'} {KINDS[kind]}"


def several(kinds: Iterable[int]) -> str:
    """As in "2 melee, 1 ranged and 3 workers"."""
    return tw.listing(
        f"{count} {KINDS[kind]}" if kind in UNITS else tw.plural(count, KINDS[kind])
        for kind, count in sorted(Counter(kinds).items())
    )


def work(match: Match, site: Work) -> str:
    return f"outpost at {match.tables.names[site.hex]}" if site.kind == OUTPOST else f"{KINDS[site.kind]} building"


def effect(match: Match, card: str) -> str:
    return str(match.content.cards[card].does.text())


def casualties(count: int) -> str:
    return tw.plural(count, "casualty", "casualties")


def ability(name: str) -> str:
    return name.replace("-", " ").title()


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
