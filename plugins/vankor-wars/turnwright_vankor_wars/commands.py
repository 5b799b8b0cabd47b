"""What people type: routes and short forms, and the reason when they can't be played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import turnwright as tw
from turnwright_vankor_wars.content import Terrain
from turnwright_vankor_wars.exits import exits_that_take
from turnwright_vankor_wars.movement import Occupant, why_not_enter
from turnwright_vankor_wars.moves import END, ROLL, Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import RANGES, SIZE_NAMES, WEAPONS, Piece
from turnwright_vankor_wars.routes import doors, find_route
from turnwright_vankor_wars.shooting import NO_ENEMY, why_not_fire, why_not_hit
from turnwright_vankor_wars.square_sets import contains
from turnwright_vankor_wars.state import Match
from turnwright_vankor_wars.trading import why_not_open

_SQUARE = re.compile(r"[a-z]\d+")
_TOKEN = re.compile(r"[a-z]\d+|[^\s>.→-]+")  # A comma is no part of a command: the host joins commands with it.
_SIZES = {word: size for size, name in SIZE_NAMES.items() for word in (name, name + "s")}
_FILLERS = ("to", "from", "at", "via", "a", "the", "my", "and")
_SYNONYMS = {"m": "move", "go": "move", "smush": "move", "return": "move", "fire": "shoot", "done": END, "pass": END}


class _Unplayable(Exception):
    """Carries a reason to `explain`, so that the host words every refusal alike."""


def expand(match: Match, seat: int, words: Sequence[str]) -> Iterable[Move] | None:
    try:
        return _read(match, seat, words)
    except _Unplayable:
        return None


def explain(match: Match, seat: int, words: Sequence[str]) -> str | None:
    try:
        _read(match, seat, words)
    except _Unplayable as reason:
        return str(reason)
    return None


def _read(match: Match, seat: int, words: Sequence[str]) -> Iterable[Move] | None:
    tokens = [token for token in _TOKEN.findall(" ".join(words)) if token not in _FILLERS]
    if not tokens:
        return None
    verb, *rest = ["move", *tokens] if _SQUARE.fullmatch(tokens[0]) or tokens[0] in _SIZES else tokens
    verb = _SYNONYMS.get(verb, verb)
    is_free = ROLL in match.moves
    if verb == "trade":
        return [_trade(match, seat, rest)]
    if is_free and verb in ("shoot", END):
        raise _Unplayable("Free steps come first. Type roll when you have taken those that you want.")
    if verb == ROLL and not is_free:
        raise _Unplayable("The dice are already rolled. A trade would give you one more.")
    if verb == END and rest in ([], ["turn"]):
        return [END]
    if verb not in ("move", "run", "shoot"):
        return None
    sizes = [_SIZES[word] for word in rest if word in _SIZES]
    to_nearest_exit = verb == "run" or (verb == "move" and rest[-1:] == ["exit"])
    squares = [_square(match, word) for word in rest if word not in (*_SIZES, "exit")]
    if verb == "shoot":
        return [_shot(match, seat, squares)]
    if not squares or (len(squares) == 1 and not to_nearest_exit):
        raise _Unplayable("Name the piece's square" + ("." if verb == "run" else ", then where it goes."))
    return _journey(match, _own_piece(match, seat, squares[0], sizes), squares, to_nearest_exit, is_free)


def _square(match: Match, word: str) -> int:
    if word not in match.tables.plan.grid.by_name:
        raise _Unplayable(f"There is no square {word[:10]!r}. They run from a1 to {match.tables.names[-1]}.")
    return match.tables.plan.grid.by_name[word]


def _own_piece(match: Match, seat: int, square: int, sizes: Sequence[int]) -> Piece:
    name, piece = match.tables.names[square], match.state.piece_at(square)
    if piece and piece.seat != seat:
        raise _Unplayable(f"The {SIZE_NAMES[piece.size]} at {name} is {tw.who(piece.seat)}'s.")
    here = {piece.size} if piece else {size for at, size in match.state.armies[seat].on_exits if at == square}
    named = here.intersection(sizes) if sizes else here
    if not named:
        raise _Unplayable(f"You have no {SIZE_NAMES[sizes[0]] if sizes else 'piece'} at {name}.")
    if len(named) > 1:
        raise _Unplayable(f"You have pieces of more than one size at {name}. Type: return SIZE {name} TO.")
    return Piece(seat, named.pop())


def _journey(match: Match, piece: Piece, stops: list[int], to_nearest_exit: bool, is_free: bool) -> Iterator[Move]:
    """The whole route is checked before its first step is played."""
    plan, names, home, size = match.tables.plan, match.tables.names, stops[0], SIZE_NAMES[piece.size]
    if is_free and not any(isinstance(move, Step) and move.start == home for move in match.moves):
        raise _Unplayable(
            "Only a piece that began the turn on a wheel gets a free step, and only one. Type roll to move others."
        )
    legs = [[stop] for stop in stops[1:]] + ([plan.exits] if to_nearest_exit else [])
    route = [home]
    for goals in legs:
        exits = set(exits_that_take(plan, route[-2], route[-1])) if len(route) > 1 else set()
        if not exits:
            route += _leg(match, piece, home, route[-1], goals)
        elif exits.isdisjoint(goals):
            raise _Unplayable(f"At {names[route[-1]]} the {size} would take the exit, and could go no further.")
    affordable = 1 if is_free else match.state.points // piece.size
    if len(route) - 1 > affordable and not (to_nearest_exit and affordable):
        if is_free:
            raise _Unplayable("A free step is one square. Take it, or type roll.")
        steps = 1 if to_nearest_exit else len(route) - 1
        further = f" You can afford to go as far as {names[route[affordable]]}." if affordable else ""
        raise _Unplayable(
            f"For a {size}, {tw.plural(steps, 'step')} would cost {steps * piece.size}, "
            f"and you have {tw.plural(match.state.points, 'point')}.{further}"
        )
    return _travel(match, piece, route[: affordable + 1], legs[-1])


def _leg(match: Match, piece: Piece, home: int, start: int, goals: list[int]) -> list[int]:
    plan, names = match.tables.plan, match.tables.names
    if goals[0] in plan.exits:
        route = find_route(match, piece, home, start, doors(match, [goal for goal in goals if goal != start]))
        where = "an exit" if len(goals) > 1 else f"the exit at {names[goals[0]]}"
    else:
        _check_can_enter(match, piece, home, start, goals[0])
        route, where = find_route(match, piece, home, start, goals), names[goals[0]]
    if route is None:
        raise _Unplayable(f"There is no clear way from {names[start]} to {where}: pieces, walls or exits bar it.")
    return route


def _check_can_enter(match: Match, piece: Piece, home: int, start: int, goal: int) -> None:
    name, other = match.tables.names[goal], None if goal == home else match.state.piece_at(goal)
    if goal == start:
        raise _Unplayable(f"The piece is already at {name}.")
    if match.tables.plan.terrain[goal] is Terrain.WALL:
        raise _Unplayable(f"{name} is a wall.")
    is_return = start in match.tables.plan.exits_beside[goal]
    if refusal := why_not_enter(piece.size, Occupant.seen_by(piece.seat, other), is_return):
        raise _Unplayable(refusal.format(square=name, occupant=other and SIZE_NAMES[other.size]))


def _travel(match: Match, piece: Piece, route: list[int], last_goals: list[int]) -> Iterator[Move]:
    for start, end in pairwise(route):
        if start != route[0] and match.state.piece_at(start) != piece:
            return  # It lost a smush-off on the way, which the events have told.
        steps = (move for move in match.moves if isinstance(move, Step) and move.size == piece.size)
        listed = next((step for step in steps if (step.start, step.end) == (start, end)), None)
        yield listed or f"move {match.tables.names[start]} {match.tables.names[end]}"
    if match.seat == piece.seat:
        yield from [move.text for move in match.moves if isinstance(move, Leave) and move.exit in last_goals][:1]


def _trade(match: Match, seat: int, words: Sequence[str]) -> Trade:
    """Without words, the trade that leaves the most small change."""
    if unknown := [word for word in words if word not in (*_SIZES, "one", "two", "three", "1", "2", "3")]:
        raise _Unplayable(f"Name only the sizes that you pay with, not {unknown[0][:10]!r}.")
    sizes = {_SIZES[word] for word in words if word in _SIZES}
    for move in match.moves:
        if isinstance(move, Trade) and (not words or sizes == set(move.sizes)):
            return move
    raise _Unplayable(why_not_open(match.state, match.state.armies[seat]))


def _shot(match: Match, seat: int, squares: Sequence[int]) -> Shot:
    if len(squares) not in (1, 2):
        raise _Unplayable("Name the target's square, as in: shoot TARGET, or shoot FROM TARGET.")
    *shooter, target = squares
    for move in match.moves:
        if isinstance(move, Shot) and move.target == target and shooter in ([], [move.start]):
            return move
    raise _Unplayable(_why_not_shoot(match, seat, shooter[0] if shooter else None, target))


def _why_not_shoot(match: Match, seat: int, start: int | None, target: int) -> str:
    state, catalogue, names = match.state, match.tables, match.tables.names
    enemies = state.enemies_of(state.armies[seat])
    if target in catalogue.plan.exits:
        return "Pieces on exits are out of play, and can't be hit."
    if not contains(enemies, target):
        return NO_ENEMY.format(target=names[target])
    if start is None:
        return f"You have no small or medium on a gun with a clear line to {names[target]}."
    size = _own_piece(match, seat, start, ()).size
    if refusal := why_not_fire(catalogue.plan, size, start):
        return refusal.format(start=names[start])
    for shot in catalogue.shots[size][start]:
        if shot.target == target and (refusal := why_not_hit(shot, enemies, state.occupied)):
            return refusal
    return f"A {WEAPONS[size]} reaches {RANGES[size]} squares along a row or column, and not through a wall."
