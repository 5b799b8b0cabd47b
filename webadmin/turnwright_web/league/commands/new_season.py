"""Creating a season from a preset or a rules file, with flags laid over it."""

from pathlib import Path
from typing import Any

from turnwright.cli.output import emit, say, warn
from turnwright.host import Refusal, cardfiles
from turnwright_web.common.locking import atomic_change
from turnwright_web.competition import registry

from .. import rules_file
from ..models import Season
from ..models.seasons import OPEN_PLAY
from ..rules_file import Rules
from ..services import games, season_rules, seasons, standings
from ..services.season_checks import LARGEST_TABLE
from . import season_games

_USUAL_TABLE = 4


def starting_rules(preset: str | None, file: Path | None) -> Rules | None:
    if preset is not None and file is not None:
        raise Refusal("A season starts from --preset or from --rules. Give only one of them.")
    if file is not None:
        return rules_file.read(cardfiles.read_text_file(file).encode(), file.name)
    return None if preset is None else season_rules.preset(preset)


def create(
    name: str, rules: Rules | None, flags: dict[str, Any], game_flags: season_games.GameFlags, as_json: bool
) -> None:
    given = {setting: value for setting, value in flags.items() if value is not None}
    with atomic_change():
        played = season_games.terms(game_flags, season_rules.terms(rules) if rules else [], name)
        settings = _still_applying(rules.settings() if rules else {}, given) | given
        if "games_each" in given:
            settings.setdefault("format", "round-robin")
        if "smallest_table" not in given:
            settings |= _table_sizes(rules, given, settings.get("team_size", 1), played)
        season = seasons.create(name, by=None, **settings)
        for terms in played:
            _check_seats(season, terms.game)
            seasons.set_game(season, terms, by=None)
    for warning in standings.rule_warnings(season):
        warn(warning)
    if season.format == "heats" and not season.planned_rounds:
        warn("Without --rounds, these heats have no end, so they can only be paired one at a time.")
    for terms in played:
        if games.plugin(terms.game) is None:
            warn(f"{terms.game} has no plugin, so it can only be played in person. See `turnwright games`.")
    if as_json:
        emit({"season": season.name})
    else:
        whom = "teams, as Ada/Bo" if season.lasting_teams else "players"
        how = ", with --group for each group" if season.grouping in ("divisions", "squads") else ""
        say(f"Created {season} ({season.get_format_display()}). Next, enrol its {whom}{how}.")


def _still_applying(inherited: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """Without the settings that the flags have made meaningless."""
    dropped = set()
    system = registry.pairing_systems().get(given.get("format", ""))
    if system and system.name != inherited.get("format", OPEN_PLAY):
        dropped.add("planned_rounds" if system.cycles else "games_each")
        if system.name == OPEN_PLAY:
            dropped.add("planned_rounds")
    if given.get("largest_table") == 2:
        dropped.add("games_each")
    if given.get("team_size") == 1:
        dropped.add("lasting_teams")
    return {setting: value for setting, value in inherited.items() if setting not in dropped}


def _table_sizes(rules: Rules | None, given: dict[str, Any], team: int, played: list[seasons.Terms]) -> dict[str, int]:
    """The sizes that the other flags call for. Those of a preset or a file stay if they can, whatever the games."""
    team = min(max(team, 1), LARGEST_TABLE // 2)
    fewest = max(2 * team, 3 if "games_each" in given else 2)
    workable = [size for size in range(fewest, LARGEST_TABLE + 1) if size % team == 0]
    sizes = [min(max(len(ladder), 2) * team, workable[-1]) for ladder in given.get("place_points", ())]
    if rules:
        own = range(rules.smallest_table, rules.largest_table + 1)
        yields_to_ladders = bool(sizes) and rules.largest_table == 2
        calls_for_others = given.keys() & {"team_size", "games_each"} and not set(own) & set(workable)
        if not (yields_to_ladders or calls_for_others):
            return {}
    if "games_each" in given:
        workable.sort(key=lambda size: abs(size - _USUAL_TABLE))
    for terms in played:
        options, house_rules = games.checked_settings(terms.game, terms.options, terms.house_rules)
        suitable = games.suitable_sizes(terms.game, options, house_rules, terms.card_set, range(2, LARGEST_TABLE + 1))
        if not set(sizes) & set(suitable):
            sizes.append(next((size for size in workable if size in suitable), workable[0]))
    return {"smallest_table": min(sizes, default=workable[0]), "largest_table": max(sizes, default=workable[0])}


def _check_seats(season: Season, game: str) -> None:
    found = games.plugin(game)
    if found and (found.min_players > season.largest_table or found.max_players < season.smallest_table):
        takes = games.span(found.min_players, found.max_players)
        raise Refusal(
            f"{found.title} takes {takes} players, so it doesn't suit tables of "
            f"{games.span(season.smallest_table, season.largest_table)}. Choose others with --table-size."
        )
