"""Creating a season and enrolling its players from the command line."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from turnwright.cli.flags import card_file
from turnwright.cli.output import emit, say, warn
from turnwright.host import Refusal, all_options, listing, plugins
from turnwright_web.cards.models import CardSet
from turnwright_web.cards.services import sets
from turnwright_web.common.locking import atomic_change
from turnwright_web.common.parsing import parse_number

from ..services import enrolments, games, players, seasons, standings, tables
from ..services.season_checks import LARGEST_TABLE


@dataclass(frozen=True)
class GameFlags:
    names: list[str]
    options: dict[str, str]
    house_rules: list[str]
    cards: str | None
    lowest_wins: bool


def read_moment(text: str) -> date | datetime:
    try:
        return date.fromisoformat(text.strip()) if len(text.strip()) <= 10 else datetime.fromisoformat(text.strip())
    except ValueError:
        raise Refusal(f"{text[:40]!r} isn't a date. Write year, month and day, as in 2027-01-31.") from None


def read_settings(
    format: str,
    points: str | None,
    place_points: list[str] | None,
    tiebreaks: list[str] | None,
    zone: str | None,
    table_size: str | None,
    starts: str | None,
    ends: str | None,
) -> dict[str, Any]:
    settings: dict[str, Any] = {
        "format": format.strip().lower(),
        "tiebreaks": [name.strip().lower() for listed in tiebreaks or () for name in listed.split(",")],
        "place_points": [_numbers(ladder, "--place-points") for ladder in place_points or ()],
    }
    if points is not None:
        if place_points:
            raise Refusal("A season scores by --points or by --place-points. Give only one of them.")
        if len(numbers := _numbers(points, "--points")) != 3:
            raise Refusal(f"--points takes three numbers, for a win, a draw and a loss, as in 3,1,0; not {points!r}.")
        settings |= dict(zip(("win_points", "draw_points", "loss_points"), numbers, strict=True))
    if zone is not None:
        settings["timezone"] = zone
    if table_size is not None:
        if not (sizes := re.fullmatch(r"\s*(\d{1,3})\s*(?:[-–]\s*(\d{1,3})\s*)?", table_size)):
            raise Refusal(f"--table-size takes a number or a range, as in 4 or 3-4; not {table_size[:40]!r}.")
        settings |= {"smallest_table": int(sizes[1]), "largest_table": int(sizes[2] or sizes[1])}
    for setting, typed in (("starts_on", starts), ("ends_on", ends)):
        if typed is not None:
            day = read_moment(typed)
            settings[setting] = day.date() if isinstance(day, datetime) else day
    return settings


def create(name: str, flags: GameFlags, settings: dict[str, Any], as_json: bool) -> None:
    with atomic_change():
        played = _terms(flags, name)
        if "smallest_table" not in settings:
            settings |= _default_sizes(played, settings["place_points"])
        season = seasons.create(name, by=None, games=played, **settings)
    for warning in standings.rule_warnings(season):
        warn(warning)
    for terms in played:
        if games.plugin(terms.game) is None:
            warn(f"{terms.game} has no plugin, so it can only be played in person. See `turnwright games`.")
    if as_json:
        emit({"season": season.name})
    else:
        say(f"Created {season} ({season.get_format_display()}). Next, enrol its players.")


def enrol(name: str, names: list[str], as_json: bool) -> None:
    with atomic_change():
        season = seasons.get(name)
        found = [players.get_or_create(typed, by=None) for typed in names]
        admitted = enrolments.enrol(season, [player for player, _ in found], by=None)
    for warning in players.repeats(player for player, _ in found):
        warn(warning)
    created = [player.name for player, is_new in found if is_new]
    if as_json:
        emit({"enrolled": [player.name for player in admitted], "new_players": created})
        return
    if created:
        say(f"Created the player{'s' * (len(created) > 1)} {listing(created)}.")
    say(f"Enrolled {listing(admitted)} in {season}." if admitted else f"They are all in {season} already.")


def withdraw(name: str, typed: str, as_json: bool) -> None:
    season = seasons.get(name)
    player = players.enrolled(typed, season, "Nothing has changed.")
    enrolments.withdraw(season, player, by=None)
    for table in tables.unplayed(season).filter(seats__player=player):
        warn(f"{table} still seats {player}. Record it with --forfeit.")
    if as_json:
        emit({"withdrawn": player.name})
    else:
        say(f"{player} has withdrawn from {season}. Their results stay.")


def _numbers(text: str, flag: str) -> list[float]:
    return [parse_number(part, f"Each of {flag}") for part in text.split(",")]


def _terms(flags: GameFlags, season: str) -> list[seasons.Terms]:
    """With several games, an option, a house rule or a card set goes to each game that it suits."""
    played = list(dict.fromkeys(map(games.identify, flags.names)))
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


def _default_sizes(played: list[seasons.Terms], place_points: list[list[float]]) -> dict[str, int]:
    """The sizes that have points by place, or else the smallest table that each game allows."""
    sizes = [min(max(len(ladder), 2), LARGEST_TABLE) for ladder in place_points]
    every_size = range(2, LARGEST_TABLE + 1)
    for terms in played:
        options, house_rules = games.checked_settings(terms.game, terms.options, terms.house_rules)
        suitable = games.suitable_sizes(terms.game, options, house_rules, terms.card_set, every_size)
        if not set(sizes) & set(suitable):
            sizes.append(suitable[0])
    return {"smallest_table": min(sizes, default=2), "largest_table": max(sizes, default=2)}
