"""A simulation's settings, as plain data from which any worker plays the same matches."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from turnwright.core import plugins
from turnwright.core.content import content_data
from turnwright.core.errors import Refusal
from turnwright.core.game import Game, Option, named_ids
from turnwright.core.records import digest
from turnwright.core.rules import Rules, read_content, read_options, rules_for
from turnwright.core.values import Json
from turnwright.referee.position import code_digest, fingerprint, guarded
from turnwright.referee.seats import chooser_for, is_bot

MOST_GAMES = 100_000_000
_PLAYING_PACKAGES = ("turnwright.core", "turnwright.kit", "turnwright.bots", "turnwright.lab")


@dataclass(frozen=True)
class Plan:
    game: str
    games: int
    bots: tuple[str, ...]
    seed: int
    options: tuple[Json, ...]  # For each card set. They differ where one set lacks an entry that they name.
    house_rules: tuple[str, ...]
    card_sets: tuple[Json | None, ...]  # One, or two to compare.
    labels: tuple[str, ...]
    code: str  # Stands for all the code that the results depend on.

    def rules(self, card_set: int = 0) -> Rules:
        return rules_for(self.game, len(self.bots), self.options[card_set], self.house_rules, self.card_sets[card_set])

    def seating(self, number: int) -> list[int]:
        """Which of `bots` sits at each position in this match."""
        seats = len(self.bots)
        return [(position + number) % seats for position in range(seats)]


def make_plan(
    game: str,
    games: int,
    bots: Sequence[str] = (),
    *,
    seed: int | None = None,
    options: Mapping[str, object] | None = None,
    house_rules: Sequence[str] = (),
    cards: Json | None = None,
    compare: Json | None = None,
    labels: Sequence[str] = ("before", "after"),
) -> Plan:
    """Validate the settings and build a plan. `cards` and `compare` are card sets; `cards=None` is the stock one."""
    found = plugins.find_game(game)
    if not 1 <= games <= MOST_GAMES:
        raise Refusal(f"Play from 1 to {MOST_GAMES:,} matches, not {games}.")
    for bot in bots:
        if not is_bot(bot):
            raise Refusal(f"{bot[:40]!r} is not a bot, and only bots play here. Use bot:greedy, for example.")
        chooser_for(bot)
    given = dict(options or {})
    seated = tuple(bot.strip().lower() for bot in bots) or ("bot:random",) * smallest_table(game, given, cards, compare)
    card_sets = [cards] if compare is None else [cards, compare]
    each_options = _options_for_each(found, len(seated), given, card_sets)
    rules = [
        rules_for(game, len(seated), own, house_rules, card_set)
        for own, card_set in zip(each_options, card_sets, strict=True)
    ]
    with guarded(rules[0]):
        contents = tuple(content_data(each.content) for each in rules)
    return Plan(
        game=found.id,
        games=games,
        bots=seated,
        seed=secrets.randbelow(10**9) if seed is None else seed,
        options=tuple(each_options),
        house_rules=tuple(rule.name for rule in rules[0].house_rules),
        card_sets=contents,
        labels=tuple(labels[: len(contents)]),
        code=code_version(rules[0], seated),
    )


def smallest_table(game: str, options: Json, cards: Json | None = None, compare: Json | None = None) -> int:
    """The fewest seats that these options allow with these card sets: a team game or a map may need more."""
    found, refusals = plugins.find_game(game), []
    for seats in range(found.min_players, found.max_players + 1):
        try:
            _options_for_each(found, seats, options, [cards] if compare is None else [cards, compare])
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            return seats
    raise refusals[0]


def _options_for_each(game: Game, seats: int, given: Json, card_sets: Sequence[Json | None]) -> list[Json]:
    """The checked options of each set. One that lacks an entry which only the other has plays the default instead."""
    asked = read_options(game, given)
    spelled = asked
    for card_set in card_sets:
        with suppress(Refusal):  # A game that accepts a loose spelling, such as "Night Elf", settles it as an id.
            spelled = rules_for(game.id, seats, given, (), card_set).options
    contents = [content_data(read_content(game, card_set)) or {} for card_set in card_sets]
    each_options = [dict(asked) for _ in card_sets]
    for option in game.options:
        if option.section and asked[option.name] != option.default:
            ids = named_ids(option, spelled[option.name])
            sections = [content.get(option.section, {}) for content in contents]
            known = {name for section in sections for name in section}
            for own, section in zip(each_options, sections, strict=True):
                if lacking := known.intersection(ids).difference(section):
                    own[option.name] = ",".join(_fallback_ids(lacking, ids, option, list(section)))
    # The compared set is the one being worked on, so its refusal is the more useful.
    for own, card_set in reversed(list(zip(each_options, card_sets, strict=True))):
        rules_for(game.id, seats, own, (), card_set)
    return each_options


def _fallback_ids(lacking: set[str], ids: list[str], option: Option, entries: list[str]) -> list[str]:
    """An option's value for a card set that lacks some of the entries that it names.

    Where the default has a word for each seat, only the affected seats fall back to it.
    """
    defaults = named_ids(option, option.default)
    if not option.per_seat and defaults[0] not in ("", *option.words, *entries):
        return entries[:1]  # The set has dropped the default as well.
    if len(defaults) != len(ids):
        return defaults
    return [default if name in lacking else name for name, default in zip(ids, defaults, strict=True)]


def code_version(rules: Rules, bots: Sequence[str]) -> str:
    return digest([fingerprint(rules), _kernel_version(), sorted({_bot_version(bot) for bot in bots})])


@cache
def _kernel_version() -> list[str]:
    return [code_digest(package) for package in _PLAYING_PACKAGES]


def _bot_version(bot: str) -> str:
    package = getattr(plugins.find_bot(bot.split(":")[1]).make, "__module__", "").partition(".")[0]
    return "" if package == "turnwright" else code_digest(package)
