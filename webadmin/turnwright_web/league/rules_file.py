"""A season's rules as data: what a preset holds, and the small TOML file that clubs share."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal

import tomli_w
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from turnwright.host import Refusal, cardfiles, decode
from turnwright_web.common.names import suggestion

FORMAT_VERSION = 1
LARGEST_FILE = 100_000

Name = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=2000)]
Count = Annotated[int, Field(ge=0, le=30_000)]
Figure = Annotated[float, Field(ge=-1e12, le=1e12)]


class ColumnRules(BaseModel):
    model_config = ConfigDict(extra="forbid")

    label: Name
    formula: Text
    lowest: bool = False


class GameRules(BaseModel):
    game: Name
    options: dict[Name, bool | int | Name] = {}
    house_rules: list[Name] = []
    lowest_wins: bool = False
    weight: Annotated[float, Field(ge=0, le=1000)] = 1


class SharedSettings(BaseModel):
    """The settings of a season that would suit another club: all but its name, dates and time zone."""

    format: Name = "open"
    planned_rounds: Count | None = None
    games_each: Count | None = None
    draw: Literal["random", "rating", "listed"] = "listed"
    online: bool = False
    smallest_table: Count = 2
    largest_table: Count = 2
    team_size: Count = 1
    lasting_teams: bool = False
    move_deadline: timedelta | None = None
    reminder_before: timedelta | None = None
    on_expiry: Literal["forfeit", "bot"] = "forfeit"
    win_points: Figure = 3
    draw_points: Figure = 1
    loss_points: Figure = 0
    place_points: list[list[Figure]] = []
    points_formula: Text = ""
    best_of: Count | None = None
    columns: list[ColumnRules] = []
    tiebreaks: list[Name] = []
    minimum_games: Count = 0
    bye_points: Figure | None = None
    requested_bye_points: Figure = 0
    missed_round_points: Figure = 0
    playoff_cut: Count | None = None
    grouping: Literal["", "divisions", "apart", "squads"] = ""
    tier_growth: Count = 1
    promoted: Count = 1
    relegated: Count = 1


class _StrictGameRules(GameRules):
    model_config = ConfigDict(extra="forbid")


class Rules(SharedSettings):
    model_config = ConfigDict(extra="forbid")

    games: Annotated[list[_StrictGameRules], Field(max_length=200)] = []

    def settings(self) -> dict[str, Any]:
        """Only those that the rules name."""
        return self.model_dump(include=self.model_fields_set - {"games"})


def checked(rules: Mapping[str, Any], source: str) -> Rules:
    try:
        return Rules.model_validate(rules)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])[:100]
        if first["type"] != "extra_forbidden":
            raise Refusal(f"{source}: {place}: {first['msg']}.") from None
        known = [*Rules.model_fields, *ColumnRules.model_fields, *GameRules.model_fields]
        raise Refusal(f"{source}: there is no setting {place}.{suggestion(str(first['loc'][-1]), known)}") from None


def read(raw: bytes, source: str) -> Rules:
    if len(raw) > LARGEST_FILE:
        raise Refusal(f"{source} is larger than the limit of {LARGEST_FILE // 1000} kB, so it isn't a rules file.")
    rules = cardfiles.parse_toml(decode(raw).text, source)
    version = rules.pop("turnwright_rules", None)
    if version is None:
        raise Refusal(f"{source} isn't a rules file: it lacks turnwright_rules = 1. Export a season's to get one.")
    if version not in (FORMAT_VERSION, str(FORMAT_VERSION)):
        raise Refusal(f"{source} is in a format that this Turnwright doesn't know. Upgrade it, then try again.")
    return checked(rules, source)


def write(rules: Rules) -> str:
    """Defaults are left out, but for the draw, whose default in the admin isn't the command line's."""
    return tomli_w.dumps(
        {"turnwright_rules": FORMAT_VERSION, "draw": rules.draw, **rules.model_dump(mode="json", exclude_defaults=True)}
    )
