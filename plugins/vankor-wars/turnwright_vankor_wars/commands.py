"""What people type: routes and short forms, and the reason when they can't be played."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import turnwright as tw
from turnwright_vankor_wars.content import Terrain
from turnwright_vankor_wars.moves import END, ROLL, Leave, Move, Shot, Step, Trade
from turnwright_vankor_wars.pieces import EXIT_FACTOR, LARGE, RANGES, SIZE_NAMES, WEAPONS
from turnwright_vankor_wars.routes import doors, find_route
from turnwright_vankor_wars.state import Match, Piece

_SQUARE = re.compile(r"[a-z]\d+")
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


def note(match: Match, move: Move) -> str:
    """Only moves that do more than change a square get one."""
    if isinstance(move, Shot | Step) and (victim := match.state.piece_at(_goal(move))):
        verb = "destroys" if isinstance(move, Shot) else "smush-off with" if victim.size == LARGE else "smushes"
        return f"{verb} {tw.who(victim.seat)}'s {SIZE_NAMES[victim.size]}"
    if isinstance(move, Step) and move.exits and not move.is_return:
        return f"exits for {EXIT_FACTOR * move.size}"
    return ""


def _goal(move: Shot | Step) -> int:
    return move.target if isinstance(move, Shot) else move.end


def _read(match: Match, seat: int, words: Sequence[str]) -> Iterable[Move] | None:
    tokens = [token for token in re.findall(r"[a-z]\d+|[^\s,;>.→-]+", " ".join(words)) if token not in _FILLERS]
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
        exits = {near for near in plan.exits_beside[route[-1]] if near != route[-2]} if len(route) > 1 else set()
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
    if other and other.seat == piece.seat:
        raise _Unplayable(f"Your own {SIZE_NAMES[other.size]} stands at {name}.")
    if other and piece.size != LARGE:
        raise _Unplayable(f"{name} is occupied, and only a large can smush.")
    if other and start in match.tables.plan.exits_beside[goal]:
        raise _Unplayable(f"{name} is occupied, and a piece returns only to an empty square.")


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
    sizes = sorted(_SIZES[word] for word in words if word in _SIZES)
    for move in match.moves:
        if isinstance(move, Trade) and (not words or (sizes and set(sizes) == set(move.sizes))):
            return move
    if match.state.has_traded:
        raise _Unplayable("You have already traded this turn.")
    kept = tw.listing(f"a {SIZE_NAMES[size]}" for size in match.state.armies[seat].captures)
    raise _Unplayable(
        f"A trade takes exactly 3 points: a large, a medium and a small, or three smalls. Your captures: {kept}."
    )


def _shot(match: Match, seat: int, squares: Sequence[int]) -> Shot:
    if len(squares) not in (1, 2):
        raise _Unplayable("Name the target's square, as in: shoot TARGET, or shoot FROM TARGET.")
    *shooter, target = squares
    for move in match.moves:
        if isinstance(move, Shot) and move.target == target and shooter in ([], [move.start]):
            return move
    names, victim = match.tables.names, match.state.piece_at(target)
    if target in match.tables.plan.exits:
        raise _Unplayable("Pieces on exits are out of play, and can't be hit.")
    if victim is None or victim.seat == seat:
        raise _Unplayable(f"There is no enemy at {names[target]}.")
    if not shooter:
        raise _Unplayable(f"You have no small or medium on a gun with a clear line to {names[target]}.")
    start, size = shooter[0], _own_piece(match, seat, shooter[0], ()).size
    if size == LARGE:
        raise _Unplayable("A large can't shoot.")
    if match.tables.plan.terrain[start] is not Terrain.GUN:
        raise _Unplayable(f"There is no gun at {names[start]}.")
    if any(shot.target == target for shot in match.tables.shots[size][start]):
        raise _Unplayable("A machine gun hits only the first piece in its line.")
    raise _Unplayable(
        f"A {WEAPONS[size]} reaches {RANGES[size]} squares along a row or column, and not through a wall."
    )
