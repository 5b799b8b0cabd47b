"""The games of a new season, from its flags and its rules file."""

from dataclasses import dataclass, replace

from turnwright.cli.flags import card_file
from turnwright.host import Refusal, all_options, plugins
from turnwright_web.cards.models import CardSet
from turnwright_web.cards.services import sets
from turnwright_web.common.parsing import parse_number

from ..services import games, seasons


@dataclass(frozen=True)
class GameFlags:
    names: list[str]
    options: dict[str, str]
    house_rules: list[str]
    cards: str | None
    lowest_wins: bool
    weights: list[str]


def terms(flags: GameFlags, inherited: list[seasons.Terms], season: str) -> list[seasons.Terms]:
    """Flags that name games replace the inherited list. A game in both keeps the terms that no flag changes."""
    before = {games.identify(one.game): one for one in inherited}
    played = list(dict.fromkeys(map(games.identify, flags.names))) or list(before)
    weights = dict(_weight(text, played) for text in flags.weights)
    found = []
    for own in _flagged_terms(flags, played, season):
        old = before.get(own.game, seasons.Terms(own.game))
        found.append(
            replace(
                own,
                options={**old.options, **own.options},
                house_rules=own.house_rules or old.house_rules,
                lowest_wins=own.lowest_wins or old.lowest_wins,
                weight=weights.get(own.game, old.weight),
            )
        )
    return found


def _weight(text: str, played: list[str]) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    if not name.strip():
        raise Refusal(f"--weight takes GAME=N, as in Chess=2; not {text[:60]!r}.")
    meant = games.game_key(games.identify(name))
    game = next((game for game in played if games.game_key(game) == meant), None)
    if game is None:
        raise Refusal(f"--weight names {name.strip()!r}, which isn't one of the season's games. Name each with --game.")
    return game, parse_number(number, f"The weight of {game}")


def _flagged_terms(flags: GameFlags, played: list[str], season: str) -> list[seasons.Terms]:
    """With several games, an option, a house rule or a card set goes to each game that it suits."""
    if not played and (flags.options or flags.house_rules or flags.cards or flags.lowest_wins):
        raise Refusal("Options, house rules, cards and --lowest-wins belong to a game. Name it with --game.")
    options = {game: _option_names(game) for game in played}
    rules = [plugins.find_house_rule(name) for name in flags.house_rules]
    card_set = _card_set(played, flags.cards, season) if flags.cards else None

    def takers(suits: list[str]) -> list[str]:
        """What suits no game goes to the first, which refuses it with the reason."""
        return suits or played[:1]

    return [
        seasons.Terms(
            game,
            {
                key: value
                for key, value in flags.options.items()
                if game in takers([other for other in played if games.option_name(key) in options[other]])
            },
            [
                rule.name
                for rule in rules
                if game in takers([other for other in played if options[other] and other in (rule.games or played)])
            ],
            card_set if card_set and game in takers([other for other in played if other == card_set.game]) else None,
            flags.lowest_wins,
        )
        for game in played
    ]


def _card_set(played: list[str], cards: str, season: str) -> CardSet:
    """A file becomes a published set that is named after the season."""
    text = card_file(cards)
    if text is None:
        stored = CardSet.objects.filter(game__in=played, name__iexact=cards.strip()).first()
        return sets.published(stored.game if stored else played[0], cards)
    if len(played) > 1:
        raise Refusal("A card file doesn't say which game it is for. Import it in the admin, and give the set's name.")
    return sets.publish(sets.import_file(played[0], f"{season[:90]} cards", text, cards, by=None), by=None)


def _option_names(game: str) -> set[str]:
    found = games.plugin(game)
    return {option.name for option in all_options(found)} if found else set()
