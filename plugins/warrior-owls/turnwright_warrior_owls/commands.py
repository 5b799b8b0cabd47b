"""Typed commands that stand for one move or several: whole battles, `all`, and going straight on to movement.

The kernel splits a line at its commas before any of these sees it.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls.moves import END, STOP, Attack, Fly
from turnwright_warrior_owls.state import Match


def route_in(match: Match, words: Sequence[str]) -> tuple[int, int]:
    """The two spaces that `VERB FROM TO` names."""
    return match.tables.numbers[words[1]], match.tables.numbers[words[2]]


def expand_place(match: Match, words: Sequence[str]) -> list[str] | None:
    """`place ROOM OUTSIDE`, with the spaces the other way round."""
    if words[0] != "place" or len(words) != 3:
        return None
    swapped = f"place {words[2]} {words[1]}"
    return [swapped] if any(move.text == swapped for move in match.moves) else None


def expand_attack(match: Match, seat: int, words: Sequence[str]) -> Iterator[Any] | None:
    """A battle, an attack without its dice, a taking with its owls, or a movement typed before `stop`."""
    verb, route, rest = words[0], " ".join(words[1:3]), list(words[3:])
    if verb in ("fly", "carry") or list(words) == [END]:
        return _on_to_movement(match, seat, " ".join(words))
    if verb == "take" and rest and any(str(move) == f"take {route}" for move in match.moves):
        return _take(match, route, rest)
    attack = _strongest_attack(match, route, keep=1)
    if attack is None:
        return None
    match verb, rest:
        case "attack", []:
            return iter([attack])
        case ("battle", []) | ("attack", ["until", "decided"]):
            return _battle(match, route, keep=1)
        case "battle", ["keep", number] if number.isdecimal():
            if not 1 <= int(number) < (stack := match.state.owls[attack.origin]):
                raise tw.Refusal(f"{words[1]} has {stack} owls, so keep 1 to {stack - 1} of them.")
            return _battle(match, route, int(number))
    return None


def expand_advance(match: Match, words: Sequence[str]) -> list[str] | None:
    """`advance all`, or an advance without its verb."""
    text = _advance_meant(match, words[1:] if words[0] == "advance" and words[1:] else words)
    return [text] if any(move.text == text for move in match.moves) else None


def whole_flight(match: Match, words: Sequence[str]) -> list[Fly] | None:
    """The listed move that `fly FROM TO all` stands for."""
    match words:
        case "fly", origin, target, "all":
            flights = [move for move in match.moves if str(move).startswith(f"fly {origin} {target} ")]
            return [max(flights, key=lambda flight: flight.owls)] if flights else None
    return None


def _strongest_attack(match: Match, route: str, keep: int) -> Attack | None:
    """The listed attack along this route with the most dice that leaves `keep` owls out of it."""
    attacks = [move for move in match.moves if isinstance(move, Attack) and move.text == f"attack {route} {move.dice}"]
    allowed = [attack for attack in attacks if attack.dice <= match.state.owls[attack.origin] - keep]
    return max(allowed, key=lambda attack: attack.dice, default=None)


def _battle(match: Match, route: str, keep: int) -> Iterator[Attack]:
    """Roll after roll, until the space falls, the match ends, or only `keep` owls are left."""
    turn = (match.round, match.seat, match.phase)
    while (match.round, match.seat, match.phase) == turn and (attack := _strongest_attack(match, route, keep)):
        yield attack


def _take(match: Match, route: str, rest: list[str]) -> Iterator[str]:
    yield f"take {route}"
    if match.phase == "advance":
        yield _advance_meant(match, rest)
    elif rest[0] not in ("1", "all") or rest[1:] not in ([], ["carry", "0"]):
        raise tw.Refusal(f"Only one owl can leave {route.split()[0]}, with no Speck. Type: take {route}")


def _advance_meant(match: Match, words: Sequence[str]) -> str:
    count = str(max(move.owls for move in match.moves)) if words[0] == "all" else words[0]
    return " ".join(["advance", count, *words[1:]]).removesuffix(" carry 0")


def _on_to_movement(match: Match, seat: int, text: str) -> Iterator[Any]:
    turn = (match.round, seat, "movement")
    yield STOP
    if (match.round, match.seat, match.phase) == turn:
        flight = whole_flight(match, text.split())
        yield flight[0] if flight else text
    elif text != END:
        raise tw.Refusal("No two of your spaces are adjacent, so nothing can fly or be carried. Attack, or stop.")
