"""The shape of a league's JSON export."""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

FORMAT_VERSION = 1

Name = Annotated[str, Field(max_length=100)]
Text = Annotated[str, Field(max_length=2000)]
Count = Annotated[int, Field(ge=0, le=30_000)]
Figure = Annotated[float, Field(ge=-1e12, le=1e12)]


class ArchivedPlayer(BaseModel):
    name: Name
    email: Annotated[str, Field(max_length=254)] = ""
    aliases: list[Name] = []


class ArchivedSide(BaseModel):
    players: list[Name] = []
    guests: list[Name] = []
    bots: list[Name] = []
    place: Annotated[int, Field(ge=1, le=100)]
    score: Figure | None = None
    faction: Name = ""
    forfeit: bool = False
    resigned: bool = False


class ArchivedResult(BaseModel):
    played_at: AwareDatetime
    game: Name
    season: Name = ""
    round: Count | None = None
    table: Count | None = None
    lowest_wins: bool = False
    note: Text = ""
    sides: list[ArchivedSide]


class Settings(BaseModel):
    format: Name = "open"
    starts_on: date | None = None
    ends_on: date | None = None
    timezone: Name = "UTC"
    planned_rounds: Count | None = None
    online: bool = False
    smallest_table: Count = 2
    largest_table: Count = 2
    team_size: Count = 1
    move_deadline: timedelta | None = None
    reminder_before: timedelta | None = None
    on_expiry: Literal["forfeit", "bot"] = "forfeit"
    win_points: Figure = 3
    draw_points: Figure = 1
    loss_points: Figure = 0
    place_points: list[list[Figure]] = []
    best_of: Count | None = None
    tiebreaks: list[Name] = []
    bye_points: Figure | None = None
    requested_bye_points: Figure = 0
    missed_round_points: Figure = 0


class ArchivedGame(BaseModel):
    game: Name
    options: dict[Name, bool | int | Name] = {}
    house_rules: list[Name] = []
    lowest_wins: bool = False


class ArchivedEnrolment(BaseModel):
    player: Name
    first_round: Count = 1
    withdrawn_after: Count | None = None
    playoff_seed: Count | None = None
    seeding_rank: Count | None = None


class ArchivedTable(BaseModel):
    number: Count
    seats: list[tuple[Name, Count]]
    """Each player in seating order, with the number of their side."""
    replay_of: tuple[Count, Count] | None = None
    """The round and table that this one plays again."""
    grounds: list[list[Count] | None] | None = None
    keep_decision: Text = ""


class ArchivedRound(BaseModel):
    number: Count
    game: Name = ""
    playoff: bool = False
    team_size: Count = 1
    published_at: AwareDatetime
    tables: list[ArchivedTable] = []


class ArchivedBye(BaseModel):
    round: Count
    player: Name
    kind: Literal["assigned", "requested"]


class ArchivedAdjustment(BaseModel):
    player: Name
    points: Figure
    reason: Text


class ArchivedPlayoff(BaseModel):
    cut: Count
    table_size: Count
    advance: Count
    ties: Literal["seed", "replay"]
    cut_decision: Text = ""
    keep_decision: Text = ""


class ArchivedSeason(BaseModel):
    name: Name
    settings: Settings = Settings()
    closed_at: AwareDatetime | None = None
    games: list[ArchivedGame] = []
    enrolments: list[ArchivedEnrolment] = []
    rounds: list[ArchivedRound] = []
    byes: list[ArchivedBye] = []
    adjustments: list[ArchivedAdjustment] = []
    playoff: ArchivedPlayoff | None = None
    standings: list[dict[str, Any]] = []
    """For people and other programs. An import works the table out afresh."""


class Archive(BaseModel):
    """All but the results, which are many, and so are written and read one at a time."""

    turnwright_league: int = FORMAT_VERSION
    players: list[ArchivedPlayer] = []
    seasons: list[ArchivedSeason] = []
