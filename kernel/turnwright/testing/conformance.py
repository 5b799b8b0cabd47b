"""The conformance kit: random matches, in which every promise of a game to the kernel is checked."""

import random as global_random
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from turnwright.core import plugins
from turnwright.core.chance import FastChance, KeyedChance
from turnwright.core.errors import GameFault, Refusal
from turnwright.core.game import Game, HouseRule
from turnwright.core.hooks import MATCH_HOOKS, hook
from turnwright.core.host_match import HostMatch
from turnwright.core.match import Match
from turnwright.core.rules import Rules
from turnwright.testing import checks
from turnwright.testing.checks import Fault
from turnwright.testing.contract import WatchedMatch, check_declaration, watched
from turnwright.testing.trial import rules_of

MAX_MOVES_IN_A_ROUND = 2000
MOVES_SHOWN = 12
THOROUGH_AT_FIRST = 12
THOROUGH_SHARE = 0.04


class ConformanceError(AssertionError):
    """A broken promise: what went wrong, what to change, and the seed and moves that show it."""

    def __init__(self, rules: Rules, fault: Fault, seed: int, moves: Sequence[str]) -> None:
        self.fault, self.problem, self.remedy = fault.kind, fault.problem, fault.remedy
        self.seed, self.moves, self.seats = seed, list(moves), rules.seats
        shown = "; ".join(moves[-MOVES_SHOWN:]) or "none, it shows at the start"
        which = f"The last {MOVES_SHOWN} of {len(moves)} moves" if len(moves) > MOVES_SHOWN else "Moves"
        super().__init__(
            f"{rules.game.id}, {rules.seats} seats, seed {seed}: {fault.problem}\n"
            f"{which}: {shown}\nWhat to change: {fault.remedy}"
        )


def random_positions(
    game: Game | str,
    seats: int | None = None,
    *,
    options: Mapping[str, object] | None = None,
    cards: str | None = None,
    matches: int = 3,
    seed: int = 0,
) -> Iterator[Match]:
    """The match at its start and after every move of some random matches, for a game's own invariants."""
    rules = rules_of(game, seats, options, (), cards)
    for number in range(seed, seed + matches):
        stream = Random(number)
        match = HostMatch(rules, FastChance(stream)).begin()
        yield match
        while match.outcome is None:
            match.play(stream.choice(match.moves))
            yield match


def check_game(
    game: Game | str,
    seats: int | None = None,
    *,
    options: Mapping[str, object] | None = None,
    house_rules: Sequence[HouseRule | str] = (),
    cards: str | None = None,
    matches: int = 2,
    seed: int = 0,
    rules_version: int | None = None,
) -> int:
    """Check matches at this table size, or at every size that the options allow. Returns the moves checked."""
    found = plugins.find_game(game) if isinstance(game, str) else game
    chosen = [plugins.find_house_rule(rule) if isinstance(rule, str) else rule for rule in house_rules]
    check_declaration(found)
    for rule in chosen:
        check_declaration(rule)
    checked, refusals = 0, []
    sizes = [seats] if seats else range(found.min_players, found.max_players + 1)
    for size in sizes:
        try:
            rules = watched(rules_of(found, size, options, chosen, cards, rules_version))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        wrapped = Rules(found, size, rules.options, [*rules.house_rules, _DOES_NOTHING], rules.content, rules_version)
        for number in range(seed, seed + matches):
            try:
                checked += _check_match(rules, wrapped, number)
            except ConformanceError as error:
                raise _shortest(rules, wrapped, error) from error.__cause__
    if len(refusals) == len(sizes):
        raise refusals[0]
    return checked


def _shortest(rules: Rules, wrapped: Rules, first: ConformanceError) -> ConformanceError:
    """The same fault may show sooner under another seed."""
    best = first
    for seed in range(first.seed + 1, first.seed + 9):
        if len(best.moves) <= 3 or len(best.moves) >= MAX_MOVES_IN_A_ROUND:
            break
        try:
            _check_match(rules, wrapped, seed, most_moves=len(best.moves) - 1)
        except ConformanceError as error:
            if error.fault == first.fault and len(error.moves) < len(best.moves):
                best = error
    return best


def _check_match(rules: Rules, wrapped: Rules, seed: int, most_moves: int | None = None) -> int:
    played: list[str] = []
    try:
        for text in _checked_moves(rules, wrapped, seed):
            played.append(text)
            if most_moves is not None and len(played) > most_moves:
                break
    except Fault as fault:
        raise ConformanceError(rules, fault, seed, played + fault.moves) from fault.__cause__
    except GameFault as error:
        raise ConformanceError(rules, checks.never_ends(str(error)), seed, played) from error
    except Exception as error:
        remedy = "Mend that line. Every hook and phase must work in every position, for every seat and for None."
        raise ConformanceError(rules, Fault("raises", checks.located(error), remedy), seed, played) from error
    return len(played)


def _checked_moves(rules: Rules, wrapped: Rules, seed: int) -> Iterator[str]:
    """Play one random match beside its replay under do-nothing wrappers. Each move is yielded before it is played."""
    stream, untouched = Random(seed), global_random.getstate()
    match = WatchedMatch(rules, KeyedChance(str(seed)), telling=True).begin()
    replayed = HostMatch(wrapped, KeyedChance(str(seed)), telling=True).begin()
    phases_seen: dict[str, int] = {}
    this_round, moves_this_round = match.round, 0
    while True:
        saved = checks.save(match)
        checks.check_global_random(untouched)
        checks.check_replay(match, saved, replayed)
        if match.outcome:
            checks.check_end(match)
            checks.check_score_order(rules, seed)
            return
        phases_seen[match.phase] = times = phases_seen.get(match.phase, 0) + 1
        move = stream.choice(match.moves)
        texts = checks.check_texts(match)
        # The costly checks run on each phase's first positions and on a share of the rest.
        if times <= THOROUGH_AT_FIRST or stream.random() < THOROUGH_SHARE:
            checks.check_listed_moves(match, saved, stream)
            checks.check_secrets(match, saved, move, stream)
            checks.check_reading_changes_nothing(match, saved, stream)
            checks.check_secret_choice(match, move, Random(f"{seed} {times}"))
            checks.check_simultaneous(match, Random(f"{seed} {times}"))
            checks.check_global_random(untouched)
        yield str(move)
        checks.play_beside_copies(match, saved, move, untouched)
        replayed.events = []
        replayed.play(replayed.moves[texts.index(str(move))])
        moves_this_round = moves_this_round + 1 if match.round == this_round else 0
        this_round = match.round
        if moves_this_round > MAX_MOVES_IN_A_ROUND:
            raise checks.never_ends(f"Round {match.round} went on for {MAX_MOVES_IN_A_ROUND} moves.")


def _wrapper_for(name: str) -> Callable[..., Any]:
    def wrapper() -> Any:
        return (yield)

    return staticmethod(hook(wrapper=True, specname=name)(wrapper))


_DOES_NOTHING = HouseRule(
    name="does-nothing",
    summary="Wraps every hook and changes nothing.",
    hooks=type("DoesNothing", (), {name: _wrapper_for(name) for name in MATCH_HOOKS}),
)
