"""How team-mates share their turns, and the choice of a tree."""

from typing import Any

import turnwright as tw
from turnwright_warrior_owls.content import Cards

OPTIONS = (
    tw.Option(
        "teamwork",
        "rotate",
        "Team-mates rotate their team's turns, or agree on them while the first of them enters every move.",
        choices=("rotate", "agree"),
    ),
    tw.Option("tree", "oak", "The board, from the trees in the card set.", section="trees"),
)


def prepare(options: dict[str, Any], seats: int, cards: Cards) -> None:
    known = {name.lower(): name for name in cards.trees}
    wanted = options["tree"]
    if wanted not in cards.trees and wanted.lower() not in known:
        raise tw.Refusal(
            f"There is no tree called {wanted[:40]!r}. Set the tree to {tw.listing(cards.trees, 'or')}, "
            "or choose a card set that has yours."
        )
    options["tree"] = wanted if wanted in cards.trees else known[wanted.lower()]
