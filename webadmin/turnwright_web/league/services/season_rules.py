"""Seasons from presets and rules files, and a season's rules to share."""

from typing import Any

from turnwright.host import NotFound, plugins
from turnwright_web.common.locking import atomic_change
from turnwright_web.competition import registry

from .. import rules_file
from ..actors import By
from ..models import Season
from ..rules_file import GameRules, Rules, SharedSettings
from . import games, seasons


def preset(name: str) -> Rules:
    presets, wanted = registry.presets(), name.strip().lower()
    if wanted not in presets:
        raise NotFound(" ".join([plugins.no_such("preset", name, presets), *registry.failures()]))
    return rules_file.checked(presets[wanted].rules, f"The preset {wanted}")


def of(season: Season) -> Rules:
    """Card sets aren't part of them: those have files of their own."""
    settings = {name: getattr(season, name) for name in SharedSettings.model_fields}
    return Rules.model_validate({**settings, "games": list(season.games.values(*GameRules.model_fields))})


def terms(rules: Rules) -> list[seasons.Terms]:
    return [seasons.Terms(**game.model_dump()) for game in rules.games]


@atomic_change()
def apply(season: Season, rules: Rules, *, by: By) -> None:
    """Replaces all of the season's rules. Its games stay, with their card sets, and those of `rules` are added."""
    settings: dict[str, Any] = rules.model_dump(exclude={"games"})
    seasons.update(season, by=by, **settings)
    for game in rules.games:
        old = season.games.filter(game=games.identify(game.game)).first()
        seasons.set_game(season, seasons.Terms(**game.model_dump(), card_set=old.card_set if old else None), by=by)
