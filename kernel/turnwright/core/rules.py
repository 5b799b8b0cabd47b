"""One game, set up one way: its hooks bound with its house rules, its options and its content."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from json import dumps, loads
from typing import Any

import pluggy

from turnwright.core import plugins
from turnwright.core.content import Content, content_data, parse_content
from turnwright.core.errors import GameFault, Refusal
from turnwright.core.game import Game, HouseRule, all_options
from turnwright.core.hooks import MATCH_HOOKS, PROJECT, REQUIRED_HOOKS, HostHooks, MatchHooks
from turnwright.core.records import digest
from turnwright.core.state import copier
from turnwright.core.values import Force, Json, Role, teams_of


def _lead_as_a_chance(match: Any, seat: int) -> float:
    merits, teams = match.rules.merits(match.scores), teams_of(match.roles)
    rivals = [merit for merit, team in zip(merits, teams, strict=True) if team != teams[seat]]
    return 0.5 + math.atan((merits[seat] - max(rivals, default=0)) / 4) / math.pi


def _no_combat(attacker: Force, defender: Force) -> None:
    raise NotImplementedError("The game calls match.combat(), but has no combat hook. Write one, marked with @tw.hook.")


_DEFAULTS: dict[str, Callable[..., Any]] = {
    "combat": _no_combat,
    "outcome": lambda match, scores: None,
    "roles": lambda match: [Role("", seat) for seat in range(match.seats)],
    "redeal": lambda match, seat: None,
    "draw": lambda match, seat: None,
    "tabletop": lambda match, seat: None,
    "standing_answers": lambda match, seat: (),
    "evaluate": _lead_as_a_chance,
    "advise": lambda match, seat, moves: None,
}


@cache
def _bound_hooks(game: Game, house_rules: tuple[HouseRule, ...]) -> dict[str, Callable[..., Any]]:
    """The manager holds this game alone, then the house rules in order, so that a later one wraps an earlier."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(MatchHooks)
    try:
        _register(manager, game.hooks, game.id)
        for name in REQUIRED_HOOKS:
            if not getattr(manager.hook, name).get_hookimpls():
                raise GameFault(f"{game.title} has no {name} hook. Write one, marked with @turnwright.hook.")
        for name, default in _DEFAULTS.items():
            if not getattr(manager.hook, name).get_hookimpls():
                holder = type("Default", (), {name: staticmethod(pluggy.HookimplMarker(PROJECT)(default))})
                manager.register(holder, f"default {name}")
        for rule in house_rules:
            _register(manager, rule.hooks, f"house rule {rule.name}")
    except (pluggy.PluginValidationError, ValueError) as error:
        raise GameFault(f"The hooks for {game.title} don't fit the kernel: {error}") from None
    return {name: _bind(getattr(manager.hook, name)) for name in MATCH_HOOKS}


def _register(manager: pluggy.PluginManager, hooks: object, owner: str) -> None:
    manager.register(hooks, owner)
    for name in vars(manager.hook):  # pluggy accepts a misspelt hook, and never calls it.
        if name not in MATCH_HOOKS and not hasattr(HostHooks, name):
            raise GameFault(f"{owner}: {plugins.no_such('hook', name, MATCH_HOOKS)}")


def _bind(caller: Any) -> Callable[..., Any]:
    """A pluggy call costs fifty direct ones, so a hook with one plain implementation is called directly."""
    names, (first, *others) = caller.spec.argnames, caller.get_hookimpls()
    if others:
        return lambda *values: caller(**dict(zip(names, values, strict=True)))
    function: Callable[..., Any] = first.function
    if first.argnames == names:
        return function
    wanted = [names.index(name) for name in first.argnames]
    return lambda *values: function(*[values[at] for at in wanted])


@cache
def stock_content(game: Game) -> Content | None:
    return game.content() if game.content else None


def read_options(game: Game, given: Mapping[str, object]) -> dict[str, Any]:
    """Every option's value, typed, from text or values. Those not given take their defaults."""
    known = {option.name: option for option in all_options(game)}
    values = {name: option.default for name, option in known.items()}
    for key, value in given.items():
        name = key.strip().lower().replace("_", "-")
        if name not in known:
            raise Refusal(plugins.no_such(f"{game.title} option", key, known))
        values[name] = known[name]._read(value)
    return values


def read_content(game: Game, data: Json | None, source: str = "card set") -> Content | None:
    stock = stock_content(game)
    if data is None or stock is None or _as_text(data) == _as_text(content_data(stock)):
        return stock
    return parse_content(type(stock), data, source)


def _as_text(data: Json | None) -> str:
    """For comparing, because Python takes `true` and 1.0 for 1, and a card file may not."""
    return dumps(data, sort_keys=True, default=str)


class Rules:
    """Everything that matches set up alike have in common. It never changes once made."""

    def __init__(
        self,
        game: Game,
        seats: int,
        options: Mapping[str, object] | None = None,
        house_rules: Sequence[HouseRule] = (),
        content: Content | None = None,
        version: int | None = None,
    ) -> None:
        self.version = version or game.rules_version
        if self.version > game.rules_version:
            raise Refusal(
                f"It needs rules version {version} of {game.title}, and {game.rules_version} is installed. Upgrade it."
            )
        if not game.min_players <= seats <= game.max_players:
            span = " to ".join(map(str, sorted({game.min_players, game.max_players})))
            raise Refusal(f"{game.title} takes {span} players, not {seats}.", remedy="name-seats")
        for rule in house_rules:
            if rule.games and game.id not in rule.games:
                raise Refusal(f"The house rule {rule.name} is for {', '.join(rule.games)}, not for {game.id}.")
        self.game, self.seats, self.house_rules = game, seats, tuple(dict.fromkeys(house_rules))
        self.content = stock_content(game) if content is None else content
        self.options = read_options(game, options or {})
        if game.prepare:
            game.prepare(self.options, seats, self.content)
        self.tables: Any = game.tables(self.options, seats, self.content) if game.tables else self.content
        self.hooks = _bound_hooks(game, self.house_rules)
        every_phase = [*game.phases, *(phase for rule in self.house_rules for phase in rule.phases)]
        self.phases: dict[str, Any] = {phase.name: phase for phase in every_phase}
        # A game's advice and standing answers know only its own moves, so they aren't asked about these.
        self.house_phases = {phase.name for rule in self.house_rules for phase in rule.phases}
        self.slot_types: dict[str, Any] = {rule.name: rule.state for rule in self.house_rules if rule.state}
        self.copy_state = game.copy or copier(game.state)

    def merits(self, scores: Sequence[int]) -> Sequence[int]:
        """The scores, turned so that more is better."""
        return [-score for score in scores] if self.game.lowest_wins else scores

    def supplies(self, hook: str) -> bool:
        """Whether the game or a house rule has this optional hook."""
        return _bound_hooks(self.game, self.house_rules)[hook] is not _DEFAULTS[hook]

    def describe(self) -> Json:
        """The part of a record's header that `rules_from` turns back into these rules."""
        content = content_data(self.content)
        return {
            "game": self.game.id,
            "title": self.game.title,
            "rules_version": self.version,
            "options": self.options,
            "house_rules": [{"name": rule.name, "version": rule.version} for rule in self.house_rules],
            "content": content,
            "content_hash": digest(content),
        }


def rules_for(
    game: str,
    seats: int,
    options: Mapping[str, object] | None = None,
    house_rules: Sequence[str] = (),
    content: Json | None = None,
    version: int | None = None,
) -> Rules:
    """Rules from names and plain data, as a person or a database gives them."""
    chosen = tuple(plugins.find_house_rule(name) for name in house_rules)
    settings = dumps([options or {}, content, version], sort_keys=True)
    return _cached_rules(plugins.find_game(game), seats, chosen, settings)


def rules_from(header: Json) -> Rules:
    names = [rule["name"] for rule in header["house_rules"]]
    seats = len(header["seats"])
    return rules_for(header["game"], seats, header["options"], names, header["content"], header["rules_version"])


@lru_cache(maxsize=64)
def _cached_rules(game: Game, seats: int, house_rules: tuple[HouseRule, ...], settings: str) -> Rules:
    options, content, version = loads(settings)
    return Rules(game, seats, options, house_rules, read_content(game, content), version)
