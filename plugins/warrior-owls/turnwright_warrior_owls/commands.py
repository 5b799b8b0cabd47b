"""Typed commands that stand for one move or several: whole battles, `all`, and going straight on to movement."""

from collections.abc import Iterator, Sequence
from typing import Any

import turnwright as tw
from turnwright_warrior_owls.moves import END, STOP, Attack
from turnwright_warrior_owls.state import Match


def expand_attack(match: Match, seat: int, words: Sequence[str]) -> Iterator[Any] | None:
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
    text = _advance_meant(match, words[1:] if words[0] == "advance" and words[1:] else words)
    return [text] if any(move.text == text for move in match.moves) else None


def whole_flight(match: Match, words: Sequence[str]) -> list[Any] | None:
    """The listed move that `fly FROM TO all` stands for."""
    if words[0] != "fly" or list(words[3:]) != ["all"]:
        return None
    return [move for move in match.moves if str(move).split()[:3] == list(words[:3])][-1:] or None


def _strongest_attack(match: Match, route: str, keep: int) -> Attack | None:
    """The listed attack along this route with the most dice that leaves `keep` owls out of it."""
    attacks = [move for move in match.moves if type(move) is Attack and move.text == f"attack {route} {move.dice}"]
    allowed = [attack for attack in attacks if attack.dice <= match.state.owls[attack.origin] - keep]
    return allowed[-1] if allowed else None


def _battle(match: Match, route: str, keep: int) -> Iterator[Attack]:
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
    count = str(match.moves[-1].owls) if words[0] == "all" else words[0]
    return " ".join(["advance", count, *words[1:]]).removesuffix(" carry 0")


def _on_to_movement(match: Match, seat: int, text: str) -> Iterator[Any]:
    turn = (match.round, seat, "movement")
    yield STOP
    if (match.round, match.seat, match.phase) == turn:
        yield from whole_flight(match, text.split()) or [text]
    elif text != END:
        raise tw.Refusal("No two of your spaces are adjacent, so nothing can fly or be carried. Attack, or stop.")
