"""The choice of a city."""

from typing import Any

import turnwright as tw
from turnwright_vankor_wars.content import LAYOUTS, Cards

OPTIONS = (tw.Option("city", "vankor", "The board, from the cities in the card set.", section="cities"),)


def prepare(options: dict[str, Any], seats: int, cards: Cards) -> None:
    name = options["city"] = options["city"].lower()
    if name not in cards.cities:
        raise tw.Refusal(
            f"This card set has no city {name[:40]!r}. Set the city to {tw.listing(cards.cities, 'or')}, "
            "or choose a card set that has yours."
        )
    if not cards.cities[name].camps(seats):
        raise tw.Refusal(f"The city {name} has no start for {seats} players. Give it {LAYOUTS[seats]}.")
