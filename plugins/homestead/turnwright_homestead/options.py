"""The map, the characters and the first player, where they are chosen before the match."""

from collections.abc import Sequence
from typing import Any

import turnwright as tw
from turnwright_homestead.content import Cards

CHOOSE, RANDOM = "choose", "random"

OPTIONS = (
    tw.Option("map", "town", "The town's one street, or the desert of Cowboy Chess.", ("town", "desert")),
    tw.Option(
        "characters",
        "choose,choose",
        "Each seat's character. It can also be left for the player to choose, or dealt at random.",
        section="characters",
        per_seat=True,
        words=(CHOOSE, RANDOM),
    ),
    tw.Option("first-player", "lawman", "Who starts: a side, or a seat.", ("lawman", "bandit", "1", "2")),
)


def prepare(options: dict[str, Any], seats: int, cards: Cards) -> None:
    """Rewrite the option as one id, `choose` or `random` for each seat."""
    given = [_character_id(word.strip().lower(), cards) for word in options["characters"].split(",")]
    if len(given) == 1:
        given.append(RANDOM if given == [RANDOM] else CHOOSE)
    if len(given) > seats:
        raise tw.Refusal(f"That names {len(given)} characters, for two seats. Name one for each seat.")
    if given[0] == given[1] and given[0] in cards.characters:
        raise tw.Refusal(f"Both seats can't be {cards.characters[given[0]].name}. Name two different characters.")
    options["characters"] = ",".join(given)


def _character_id(word: str, cards: Cards) -> str:
    if word in ("", CHOOSE, RANDOM, *cards.characters):
        return word or CHOOSE
    if len(named := characters_called(word.replace("-", " ").split(), cards)) == 1:
        return named[0]
    known = tw.listing([*cards.characters, CHOOSE, RANDOM], "or")
    raise tw.Refusal(f"The characters include no {word[:40]!r}. For each seat, give one of {known}.")


def characters_called(words: Sequence[str], cards: Cards) -> list[str]:
    """Those whose id and name have all these words."""
    return [key for key, card in cards.characters.items() if set(words) <= {key, *card.name.lower().split()}]
