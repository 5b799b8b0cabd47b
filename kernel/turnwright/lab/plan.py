"""What to play, as plain data that any worker can turn into the same matches."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from turnwright.core import plugins
from turnwright.core.content import content_data
from turnwright.core.errors import Refusal
from turnwright.core.records import digest
from turnwright.core.rules import Rules, rules_for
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
    options: Json
    house_rules: tuple[str, ...]
    card_sets: tuple[Json | None, ...]  # One, or two to compare.
    labels: tuple[str, ...]
    code: str  # Stands for all the code that the results depend on.

    def rules(self, card_set: int = 0) -> Rules:
        return rules_for(self.game, len(self.bots), self.options, self.house_rules, self.card_sets[card_set])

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
    """Checks everything. `cards` and `compare` are whole card sets, and `cards=None` is the stock one."""
    found = plugins.find_game(game)
    if not 1 <= games <= MOST_GAMES:
        raise Refusal(f"Play from 1 to {MOST_GAMES:,} matches, not {games}.")
    for bot in bots:
        if not is_bot(bot):
            raise Refusal(f"{bot[:40]!r} is not a bot, and only bots play here. Use bot:greedy, for example.")
        chooser_for(bot)
    given = dict(options or {})
    seated = tuple(bot.strip().lower() for bot in bots) or ("bot:random",) * smallest_table(game, given, cards)
    card_sets = [cards] if compare is None else [cards, compare]
    rules = [rules_for(game, len(seated), given, house_rules, card_set) for card_set in card_sets]
    with guarded(rules[0]):
        contents = tuple(content_data(each.content) for each in rules)
    return Plan(
        game=found.id,
        games=games,
        bots=seated,
        seed=secrets.randbelow(10**9) if seed is None else seed,
        options=given,
        house_rules=tuple(rule.name for rule in rules[0].house_rules),
        card_sets=contents,
        labels=tuple(labels[: len(contents)]),
        code=code_version(rules[0], seated),
    )


def smallest_table(game: str, options: Json, cards: Json | None = None) -> int:
    """The fewest seats that these options allow: a team game may need more than the game's least."""
    found, refusals = plugins.find_game(game), []
    for seats in range(found.min_players, found.max_players + 1):
        try:
            return rules_for(game, seats, options, (), cards).seats
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def code_version(rules: Rules, bots: Sequence[str]) -> str:
    return digest([fingerprint(rules), _kernel_version(), sorted({_bot_version(bot) for bot in bots})])


@cache
def _kernel_version() -> list[str]:
    return [code_digest(package) for package in _PLAYING_PACKAGES]


def _bot_version(bot: str) -> str:
    package = getattr(plugins.find_bot(bot.split(":")[1]).make, "__module__", "").partition(".")[0]
    return "" if package == "turnwright" else code_digest(package)
