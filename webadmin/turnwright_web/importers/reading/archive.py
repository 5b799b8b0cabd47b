"""The shape of a league's JSON export."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field

from turnwright_web.league.rules_file import Count, Figure, GameRules, Name, SharedSettings, Text

FORMAT_VERSION = 1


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


class Settings(SharedSettings):
    starts_on: date | None = None
    ends_on: date | None = None
    timezone: Name = "UTC"


class ArchivedGroup(BaseModel):
    name: Name
    tier: Annotated[int, Field(ge=1, le=100)] = 1


class ArchivedEnrolment(BaseModel):
    player: Name
    group: Name = ""
    team: Count | None = None
    fixed_table: Count | None = None
    draw_position: Count | None = None
    first_round: Count = 1
    withdrawn_after: Count | None = None
    playoff_seed: Count | None = None
    seeding_rank: Count | None = None

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_after is not None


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
    kind: Literal["assigned", "requested", "waiting"]


class ArchivedAdjustment(BaseModel):
    player: Name
    points: Figure
    reason: Text


class ArchivedPlayoff(BaseModel):
    cut: Count
    table_size: Count
    advance: Annotated[int, Field(ge=1, le=100)]
    ties: Literal["seed", "replay"]
    cut_decision: Text = ""
    keep_decision: Text = ""


class ArchivedSeason(BaseModel):
    name: Name
    settings: Settings = Settings()
    closed_at: AwareDatetime | None = None
    games: list[GameRules] = []
    groups: list[ArchivedGroup] = []
    enrolments: list[ArchivedEnrolment] = []
    rounds: list[ArchivedRound] = []
    byes: list[ArchivedBye] = []
    adjustments: list[ArchivedAdjustment] = []
    playoff: ArchivedPlayoff | None = None
    standings: list[dict[str, Any]] = []
    """For people and other programs, as are the next two. An import works them out afresh."""
    squads: list[dict[str, Any]] = []
    classification: list[dict[str, Any]] = []


class Archive(BaseModel):
    """All but the results, which are many, and so are written and read one at a time."""

    turnwright_league: int = FORMAT_VERSION
    players: list[ArchivedPlayer] = []
    seasons: list[ArchivedSeason] = []
