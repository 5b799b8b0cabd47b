"""Typed commands, each of which stands for several listed moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import dropwhile, pairwise
from typing import Any, NamedTuple, Self

import turnwright as tw
from turnwright_warcraft import decks, moments, movers
from turnwright_warcraft.hexes import ONLY, HexSet, includes
from turnwright_warcraft.moves import DONE, PASS, Order, Pick
from turnwright_warcraft.narration import refusals
from turnwright_warcraft.pieces import KINDS, MOBILE, TRAINED, UNITS
from turnwright_warcraft.state import Match, stack_of

Words = Sequence[str]
Steps = Iterator[Any]

ALL = 99  # As a number of pieces: as many as there are.
_FILLERS = {"to", "from", "via", "at", "in", "on", "and", "unit", "units", "building", "->"}
_SPELLINGS = {"workers": "worker", "flyer": "flying", "flyers": "flying", "wood": "lumber"}
_ENDINGS = (DONE, PASS, "end")
_MOMENT_BEFORE = {"move": moments.OWN_MOVE, "harvest": moments.OWN_HARVEST}


class Typed(NamedTuple):
    """What a refused command was about: its first word, and the first kind and hex that it names."""

    verb: str
    kind: int | None
    hex: int | None

    @classmethod
    def read(cls, match: Match, words: Words) -> Self:
        by_name = match.tables.layout.by_name
        kind = next((KINDS.index(word) for word in words if word in KINDS), None)
        hex = next((by_name[word] for word in words if word in by_name), None)
        return cls(words[0], kind, hex)


def expand(match: Match, seat: int, words: Words) -> Steps | None:
    text = " ".join(words)
    if "," in text:
        return _line_with_an_ending(match, seat, text)
    command = _tidied(words)
    if not command:
        return None
    if command != list(words) or _passes_up_a_card(match, command):
        return _command(match, seat, command)
    return _steps(match, seat, command)


def _command(match: Match, seat: int, words: Words) -> Steps:
    """The moves of one command, or else its text, for the host to play or refuse."""
    if match.seat == seat and _passes_up_a_card(match, words):
        yield PASS
    steps = _steps(match, seat, words) if match.seat == seat else None
    yield from [" ".join(words)] if steps is None else steps


def _line_with_an_ending(match: Match, seat: int, text: str) -> Steps | None:
    """Joined commands that include `done`. Any others are left to the host.

    A phase with nothing left to do ends by itself, and its `done` must not then end the player's next phase.
    """
    commands = [words for part in text.split(",") if (words := _tidied(part.split()))]

    def steps(began: tuple[object, ...]) -> Steps:
        for words in commands:
            if match.outcome or (_is_ending(words) and _question(match) != began):
                return
            if match.seat == seat and _passes_up_a_card(match, words):
                yield PASS
            began = _question(match)
            yield from _command(match, seat, words)

    return steps(_question(match)) if any(map(_is_ending, commands)) else None


def _is_ending(words: Words) -> bool:
    return len(words) == 1 and words[0] in _ENDINGS


def _passes_up_a_card(match: Match, words: Words) -> bool:
    """Getting on with a phase declines the card that could open it."""
    return words[0] in _MOMENT_BEFORE and decks.is_moment(match, _MOMENT_BEFORE[words[0]])


def _tidied(words: Words) -> list[str]:
    return [_SPELLINGS.get(word, word) for word in words if word not in _FILLERS]


def _question(match: Match) -> tuple[object, ...]:
    """What tells the question in hand from the next, which may be the same one about another battle."""
    battle = match.state.battle
    where = battle and (battle.hex, *(army.lead for army in battle.armies))
    return match.round, match.phase, match.turn, match.seat, where


def _steps(match: Match, seat: int, words: Words) -> Steps | None:
    listed = [str(move) for move in match.moves]
    if " ".join(words) in listed:
        return None
    if _is_ending(words):
        return iter(endings) if (endings := [text for text in listed if text in _ENDINGS]) else None
    if words[0] == "play" and (in_full := _with_card_id(match.state.players[seat].hand, words[1:])):
        return _steps(match, seat, in_full) or iter([" ".join(in_full)])
    if (command := _COMMANDS.get((match.phase, words[0]))) and (steps := command(match, seat, words[1:])):
        return steps
    completions = [text for text in listed if text.split()[: len(words)] == list(words)]
    return iter(completions) if len(completions) == 1 and len(words) > 1 else None


def _with_card_id(hand: Words, words: Words) -> list[str] | None:
    """The move for a card named in words, or by one of them: `play town portal …`, `play dispel`."""
    named = [card for card in set(hand) if words and words[0] in card.split("-")]
    if len(named) != 1 or words[0] in hand:
        return None
    return ["play", named[0], *dropwhile(named[0].split("-").__contains__, words)]


def _counted(words: Words, names: Sequence[str]) -> list[tuple[str, int]] | None:
    """As in "2 melee worker" and "all ranged". None if there is any other word."""
    found, count = [], None
    for word in words:
        if word in names:
            found.append((word, 1 if count is None else count))
            count = None
        elif count is None and (word == "all" or _is_count(word)):
            count = ALL if word == "all" else int(word)
        else:
            return None
    return found if found and count is None else None


def _is_count(word: str) -> bool:
    return word.isascii() and word.isdecimal() and 0 < int(word) < ALL


def _while_listed(match: Match, seat: int, wanted: Callable[[Any], bool]) -> Steps:
    began = _question(match)
    while not match.outcome and match.seat == seat and _question(match) == began:
        if (move := next((move for move in match.moves if wanted(move)), None)) is None:
            return
        yield move


def _move(match: Match, seat: int, words: Words) -> Steps | None:
    by_name = match.tables.layout.by_name
    first = next((at for at, word in enumerate(words) if word in by_name), len(words))
    what, route = list(words[:first]), [by_name[word] for word in words[first:] if word in by_name]
    if len(route) < 2 or len(route) < len(words) - first:
        return None
    ready = {kind: len(match.state.movers.get(stack_of(kind, route[0]), ())) for kind in MOBILE}
    if what in ([], ["all"]) or (len(what) == 1 and _is_count(what[0])):
        kinds = UNITS if what != ["all"] and any(ready[kind] for kind in UNITS) else MOBILE
        party = [kind for kind in kinds for _ in range(ready[kind])]
        if what and _is_count(what[0]):
            if len(set(party)) > 1 and int(what[0]) < len(party):
                raise tw.Refusal(f"Say which, as in `move {what[0]} {KINDS[party[0]]} {' '.join(words[first:])}`.")
            party = (party + party[-1:] * ALL)[: int(what[0])]
    elif counted := _counted(what, KINDS[: len(MOBILE)]):
        wanted = [(KINDS.index(name), count) for name, count in counted]
        party = sorted(kind for kind, count in wanted for _ in range(ready[kind] or 1 if count == ALL else count))
    else:
        return None
    if not party:
        raise tw.Refusal(f"You have nothing at {words[first]} that can still move.")
    return _march(match, seat, party, route)


def _march(match: Match, seat: int, party: list[int], route: list[int]) -> Steps:
    names, round_begun = match.tables.names, match.round
    for kind in party:
        if (match.phase, match.turn, match.round) != ("move", seat, round_begun):
            if match.phase != "card" or match.turn != seat:
                raise tw.Refusal("Your Move ended, as nothing else could move.")
            yield f"move {KINDS[kind]} {names[route[0]]} {names[route[1]]}"
        if not (steps_left := match.state.movers.get(stack_of(kind, route[0]))):
            raise tw.Refusal(refusals.cannot_start(match, seat, kind, route[0]))
        steps, path = movers.most_steps(steps_left), _path(match, seat, kind, route)
        if len(path) - 1 > steps:
            way = f"From {names[route[0]]} to {names[route[-1]]} is {tw.plural(len(path) - 1, 'step')}"
            raise tw.Refusal(f"{way}, and that {KINDS[kind]} has {steps} left.")
        for source, target in pairwise(path):
            # The traveller goes on, and not a fresher piece that it has come to stand beside.
            waiting = match.state.movers.get(stack_of(kind, source), (steps,))
            tired = steps == movers.fewest_steps(waiting) < movers.most_steps(waiting)
            yield f"move {'tired ' * tired}{KINDS[kind]} {names[source]} {names[target]}"
            steps = (steps if tired else movers.most_steps(waiting)) - 1


def _path(match: Match, seat: int, kind: int, route: list[int]) -> list[int]:
    """The shortest way through these hexes that is open to the piece."""
    state, layout = match.state, match.tables.layout
    closed = movers.closed_hexes(state, state.side_of(seat))[kind] & ~ONLY[route[0]]
    links, path = layout.links(kind), [route[0]]
    for goal in route[1:]:
        if len(path) > 1 and includes(state.hostile, path[-1]):
            raise tw.Refusal(f"There are enemies at {layout.names[path[-1]]}, so a piece that enters it must stop.")
        if goal == path[-1]:
            raise tw.Refusal(f"{layout.names[goal]} is named twice. Name the hex to leave, then the one to reach.")
        if reason := movers.why_closed(match, seat, kind, goal):
            raise tw.Refusal(reason)
        way = _open_way(links, path[-1], goal, closed | state.hostile)
        most = movers.most_steps(state.movers[stack_of(kind, route[0])]) - (len(path) - 1)
        if way is None or match.tables.flights[path[-1]][goal] <= most < len(way):
            raise tw.Refusal(refusals.no_way(match, path[-1], goal))
        path += way
    return path


def _open_way(links: Sequence[Sequence[int]], start: int, goal: int, impassable: HexSet) -> list[int] | None:
    ways: dict[int, list[int]] = {start: []}
    for hex in (frontier := [start]):
        for near in links[hex]:
            if near == goal:
                return [*ways[hex], near]
            if near not in ways and not includes(impassable, near):
                ways[near] = [*ways[hex], near]
                frontier.append(near)
    return None


def _harvest(match: Match, seat: int, words: Words) -> Steps | None:
    if list(words) in ([], ["all"]):
        return _while_listed(match, seat, lambda move: move != DONE)
    if len(words) == 2 and words[0] in match.tables.names:
        words = words[::-1]
    return _repeated(match, seat, "harvest {}", _counted(words, match.tables.names))


def _repeated(match: Match, seat: int, pattern: str, counted: list[tuple[str, int]] | None) -> Steps | None:
    def steps(began: tuple[int, str, int]) -> Steps:
        for name, count in counted or ():
            text = pattern.format(name)
            for _ in range(1 if count == ALL else count):
                if (match.round, match.phase, match.seat) != began:
                    raise tw.Refusal(f"Your {began[1].title()} leaves nothing for another `{text}`.")
                yield text
            if count == ALL and (match.round, match.phase, match.seat) == began:
                yield from _while_listed(match, seat, partial(_reads, text))

    return steps((match.round, match.phase, seat)) if counted else None


def _reads(text: str, move: object) -> bool:
    return str(move) == text


def _deploy(match: Match, seat: int, words: Words) -> Steps | None:
    layout, site = match.tables.layout, match.state.players[seat].town
    if words and words[-1] in layout.by_name:
        words, site = words[:-1], layout.by_name[words[-1]]
    if list(words) in ([], ["all"]):
        return _deploy_all(match, seat, site)
    return _repeated(match, seat, "deploy {} " + layout.names[site], _counted(words, KINDS[: len(TRAINED)]))


def _deploy_all(match: Match, seat: int, site: int) -> Steps:
    def is_wanted(move: Order | str) -> bool:
        return isinstance(move, Order) and (move.verb == "finish" or move.hex == site)

    player = match.state.players[seat]
    if site not in (*player.deploy_sites(), *player.outposts_begun()):
        raise tw.Refusal(refusals.where_to_deploy(match, player))
    if not any(map(is_wanted, match.moves)):
        raise tw.Refusal(f"Nothing that is waiting has room at {match.tables.names[site]}.")
    yield from _while_listed(match, seat, is_wanted)


def _several(verb: str, names: Sequence[str]) -> Callable[[Match, int, Words], Steps | None]:
    def command(match: Match, seat: int, words: Words) -> Steps | None:
        return _repeated(match, seat, verb + " {}", _counted(words, names))

    return command


def _join(match: Match, seat: int, words: Words) -> Steps | None:
    return _while_listed(match, seat, lambda move: isinstance(move, Pick)) if list(words) == ["all"] else None


_COMMANDS: dict[tuple[str, str], Callable[[Match, int, Words], Steps | None]] = {
    ("move", "move"): _move,
    ("harvest", "harvest"): _harvest,
    ("deploy", "deploy"): _deploy,
    ("spend", "train"): _several("train", KINDS[: len(TRAINED)]),
    ("spend", "build"): _several("build", KINDS[: len(TRAINED)]),
    ("spend", "upgrade"): _several("upgrade", KINDS[: len(UNITS)]),
    ("spend", "give"): _several("give", ("gold", "lumber")),
    ("join", "join"): _join,
}
