"""The shapes that the kernel takes on trust, for speed: how a game is declared, and what its hooks give back."""

import copy
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from turnwright.core.content import content_data
from turnwright.core.errors import GameFault, Refusal
from turnwright.core.game import Game, HouseRule, Option, named_ids
from turnwright.core.hooks import MATCH_HOOKS, PROJECT, MatchHooks
from turnwright.core.host_match import HostMatch
from turnwright.core.phases import Automatic, Phase
from turnwright.core.plugins import no_such
from turnwright.core.rules import Rules, read_options, stock_content
from turnwright.core.values import Outcome, Role, Toll
from turnwright.kit.board import Board
from turnwright.kit.tabletop import Tabletop
from turnwright.kit.words import listing
from turnwright.testing.checks import Fault, located

SHOWN = 80
UNKNOWN_ID = "no-such-entry"


def check_declaration(plugin: Game | HouseRule) -> None:
    """Raises `GameFault` for what is wrong before any match starts."""
    problems = [
        *_hook_problems(plugin.hooks),
        *(problem for phase in plugin.phases for problem in _phase_problems(phase)),
    ]
    if isinstance(plugin, Game) and isinstance(plugin.rules, Path) and not plugin.rules.is_file():
        problems.append(f"There is no rules file {plugin.rules}. Give its path from Path(__file__).parent.")
    if isinstance(plugin, Game):
        problems += _game_problems(plugin)
        misdeclared = [problem for option in plugin.options for problem in _section_problems(plugin, option)]
        problems += misdeclared or [
            problem for option in plugin.options for problem in _lookup_problems(plugin, option)
        ]
    if problems:
        raise GameFault(f"{plugin.id if isinstance(plugin, Game) else plugin.name}: {' '.join(problems)}")


def _game_problems(game: Game) -> Iterable[str]:
    for flag in ("lowest_wins", "everyone_can_lose"):
        if not isinstance(getattr(game, flag), bool):
            yield f"{flag} is {getattr(game, flag)!r}. Give True or False."
    if game.usual_players not in (None, *range(game.min_players, game.max_players + 1)):
        yield f"usual_players is {game.usual_players!r}. Give a number from {game.min_players} to {game.max_players}."


def _section_problems(game: Game, option: Option) -> Iterable[str]:
    title = f"The option {option.name}"
    if not option.section:
        if option.per_seat or option.words:
            yield f"{title} has per_seat or words, but no section. Name the section of the cards that it chooses from."
        return
    sections = content_data(stock_content(game)) or {}
    if option.section not in sections:
        yield f"{title} names the section {option.section!r}, but the cards' sections are: {listing(sections)}."
    elif not isinstance(option.default, str) or option.choices:
        yield f"{title} has a section. Give it text as its default, and words instead of choices."
    elif not set(named_ids(option, option.default)) <= {"", *option.words, *sections[option.section]}:
        yield f"{title} defaults to {option.default!r}, which isn't in {option.section}. Correct one, or add to words."


def _lookup_problems(game: Game, option: Option) -> Iterable[str]:
    """Whether `prepare` looks the option up in the section that it declares."""
    if not option.section:
        return
    title, ids = f"The option {option.name}", list(getattr(stock_content(game), option.section))
    if _is_accepted(game, option, [UNKNOWN_ID] * game.max_players):
        yield f"{title} accepts an id that isn't in {option.section}. Raise tw.Refusal for one in prepare()."
    elif ids and not any(_is_accepted(game, option, ids[at:] + ids[:at]) for at in range(len(ids))):
        yield f"{title} accepts no entry of {option.section}. Name the section in which prepare() looks it up."


def _is_accepted(game: Game, option: Option, ids: list[str]) -> bool:
    """Whether, at any size of table, the option may name the first of these, or the first for each seat."""
    for seats in range(game.min_players, game.max_players + 1):
        options = read_options(game, {option.name: ",".join(ids[: seats if option.per_seat else 1])})
        try:
            if game.prepare:
                game.prepare(options, seats, stock_content(game))
        except Refusal:
            continue
        except Exception as error:
            raise GameFault(
                f"{game.id}: With {option.name}={options[option.name]}, prepare() raised {located(error)}. "
                "Raise tw.Refusal for what it can't accept."
            ) from error
        return True
    return False


def _hook_problems(holder: object) -> Iterable[str]:
    functions = dict(inspect.getmembers(holder, inspect.isroutine))
    marked = {}
    for name, function in functions.items():
        if (options := getattr(function, f"{PROJECT}_impl", None)) is not None:
            marked[options["specname"] or name] = function
    for name in MATCH_HOOKS:
        if name not in marked:
            # A module of hooks may import a helper that happens to have a hook's name.
            if name in functions and (not inspect.ismodule(holder) or functions[name].__module__ == holder.__name__):
                yield f"{name}() is never called. Put @tw.hook above it, or rename it if it is no hook."
            continue
        given = inspect.signature(marked[name]).parameters
        offered = list(inspect.signature(getattr(MatchHooks, name)).parameters)[1:]
        if inspect.isclass(holder) and "self" in given:
            yield f"The hooks are a class. Give an instance: hooks={holder.__name__}()."
            return
        for argument in given.values():
            has_default = argument.default is not argument.empty
            if argument.name in offered and has_default:
                yield f"{name}() would never be given `{argument.name}`. Take away its default."
            elif argument.name not in offered and not has_default:
                yield f"{name}() asks for `{argument.name}`. Choose from these names: {', '.join(offered)}."


def _phase_problems(phase: object) -> Iterable[str]:
    if inspect.isclass(phase):
        yield f"A phase is a class. List an instance: {phase.__name__}()."
        return
    title = type(phase).__name__
    if not isinstance(phase, Phase | Automatic):
        yield f"{title} is no phase. Subclass tw.Phase or tw.Automatic."
        return
    if not isinstance(getattr(phase, "name", None), str):
        yield f'{title} has no name. Set one, as in name = "{title.lower()}".'
    base, needed = (Phase, ("moves", "play")) if isinstance(phase, Phase) else (Automatic, ("run",))
    for method in needed:
        if getattr(type(phase), method) is getattr(base, method):
            yield f"{title} has no {method}() method. Write one."
    if isinstance(phase, Automatic) and getattr(phase, "simultaneous", False):
        yield f"{title} is simultaneous, but nobody decides an Automatic. Set that on a tw.Phase."
    if isinstance(phase, Phase) and not all(_is_list(line, str, 2) for line in phase.usage):
        yield f'{title}.usage must be a list of pairs, as in [("bid N", "What that does.")].'


def _is_list(value: Any, kind: Any = object, length: int | None = None) -> bool:
    if type(value) not in (list, tuple) and (not isinstance(value, Sequence) or isinstance(value, str)):
        return False
    return length in (None, len(value)) and (kind is object or all(isinstance(item, kind) for item in value))


def _wrong_answer(source: str, answer: object, wanted: str) -> Fault:
    text = repr(answer)
    shown = text if len(text) <= SHOWN else f"{text[:SHOWN]}…"
    return Fault("wrong answer", f"{source} returned {shown}.", f"Return {wanted}.")


def _check_seat(rules: Rules, source: str, seat: object) -> None:
    if not isinstance(seat, int) or not 0 <= seat < rules.seats:
        remedy = f"Seats go from 0 to {rules.seats - 1} here. The one after a seat is (seat + 1) % match.seats."
        raise Fault("no such seat", f"{source} names seat {seat!r}.", remedy)


def _check_step(rules: Rules, source: str, phase: object, seat: object) -> None:
    if not isinstance(phase, str) or phase not in rules.phases:
        problem = f"{source} names a wrong step. {no_such('phase', str(phase), rules.phases)}"
        raise Fault("no such phase", problem, "Give a phase's `name`, then a seat. List every phase in `phases=`.")
    _check_seat(rules, source, seat)


class WatchedMatch(HostMatch):
    """A match that faults a bad phase or seat where it is named, and not some steps later."""

    __slots__ = ()

    def push(self, phase: str, seat: int, detail: Any = None) -> None:
        _check_step(self.rules, "match.push", phase, seat)
        super().push(phase, seat, detail)

    def eliminate(self, seat: int) -> None:
        _check_seat(self.rules, "match.eliminate", seat)
        super().eliminate(seat)

    def tell(self, text: str, to: Iterable[int] | None = None) -> None:
        if not isinstance(text, str) or isinstance(to, int):
            remedy = "Give text, and a list of seats if it isn't for everyone: match.tell(text, to=[seat])."
            raise Fault("event", f"match.tell was given {text!r}, to={to!r}.", remedy)
        audience = None if to is None else list(to)
        for seat in audience or ():
            _check_seat(self.rules, "match.tell", seat)
        super().tell(text, audience)


def watched(rules: Rules) -> Rules:
    """The same rules, with each answer of a hook or of `Phase.moves` checked as it is given."""
    seats, number = rules.seats, int | float

    def is_schedule(steps: Any) -> bool:
        if not _is_list(steps) or not all(_is_list(step, length=2) for step in steps):
            return False
        for phase, seat in steps:
            _check_step(rules, "The turn_phases hook", phase, seat)
        return True

    shapes: dict[str, tuple[Callable[[Any], bool], str]] = {
        "setup": (lambda state: state is not None, "the opening state"),
        "turn_phases": (is_schedule, "a list of (phase name, seat) pairs"),
        "combat": (lambda tolls: _is_list(tolls, Toll, 2), "two tw.Toll(total, losses), the attacker's first"),
        "scoring": (lambda scores: _is_list(scores, number, seats), "a list with one number for each seat"),
        "outcome": (
            lambda end: isinstance(end, Outcome | None),
            "tw.Outcome(ranks, reason), or None while play goes on",
        ),
        "roles": (lambda roles: _is_list(roles, Role, seats), "a list with one tw.Role(name, team) for each seat"),
        "view": (lambda view: isinstance(view, Mapping), "a dict of what that seat may see"),
        "draw": (lambda board: isinstance(board, Board | None), "a tw.Board"),
        "tabletop": (lambda table: isinstance(table, Tabletop | None), "a tw.Tabletop"),
        "evaluate": (lambda chance: isinstance(chance, number) and 0 <= chance <= 1, "a number from 0 to 1"),
        "advise": (lambda advice: advice is None or _is_list(advice, number), "a number for each move, or None"),
    }
    twin = copy.copy(rules)
    twin.hooks = dict(rules.hooks)
    for name, shape in shapes.items():
        twin.hooks[name] = _checking(f"The {name} hook", rules.hooks[name], *shape)
    twin.phases = {name: copy.copy(phase) for name, phase in rules.phases.items()}
    for phase in twin.phases.values():
        if isinstance(phase, Phase):
            source, wanted = f"{type(phase).__name__}.moves", "a list of the legal moves, which may be empty"
            vars(phase)["moves"] = _checking(source, phase.moves, _is_list, wanted)
    return twin


def _checking(
    source: str, function: Callable[..., Any], fits: Callable[[Any], bool], wanted: str
) -> Callable[..., Any]:
    def checked(*arguments: Any, **named: Any) -> Any:
        if not fits(answer := function(*arguments, **named)):
            raise _wrong_answer(source, answer, wanted)
        return answer

    return checked
