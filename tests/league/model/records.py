"""What the model of a season is made of: its rules, rounds, tables and results."""

from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction

PENDING, CONFIRMED, VOID = "pending", "confirmed", "void"


@dataclass(frozen=True)
class Rules:
    """A season's settings, under the names that the product gives them."""

    format: str
    planned_rounds: int | None
    games_each: int | None
    draw: str
    smallest_table: int
    largest_table: int
    team_size: int
    grouping: str
    tier_growth: int
    promoted: int
    relegated: int
    win_points: float
    draw_points: float
    loss_points: float
    place_points: list[list[float]]
    points_formula: str
    bye_points: float | None
    requested_bye_points: float
    missed_round_points: float
    best_of: int | None
    columns: list
    tiebreaks: list[str]
    minimum_games: int

    @property
    def is_round_robin(self):
        return self.format == "round-robin"

    @property
    def sides_at_table(self):
        return range(self.smallest_table // self.team_size, self.largest_table // self.team_size + 1)


@dataclass(eq=False)
class Group:
    name: str
    tier: int


@dataclass
class Finish:
    """One side's line in a result, as it was typed."""

    player: str
    partner: str | None = None
    score: float | None = None
    place: int | None = None
    no_show: bool = False
    resigned: bool = False

    @property
    def members(self):
        return [self.player, self.partner] if self.partner else [self.player]


@dataclass(eq=False)
class Table:
    id: int
    players: list[str]
    game: str
    replay_of: "Table | None" = None
    accepted_after: list[set[str] | None] | None = None
    """In a play-off: who had gone through the tables before it, when it was published or last kept."""


@dataclass(eq=False)
class Round:
    number: int
    tables: list[Table]
    byes: list[str]
    waiting: list[str]

    @property
    def players(self):
        return [*self.byes, *self.waiting, *(player for table in self.first_tables for player in table.players)]

    @property
    def first_tables(self):
        return [table for table in self.tables if not table.replay_of]

    @property
    def is_final(self):
        return len(self.first_tables) == 1 and not self.byes

    @property
    def places(self):
        """The lists that a player can be in."""
        return [self.byes, self.waiting, *(table.players for table in self.tables)]

    def table_of(self, player):
        return next((table for table in self.tables if player in table.players), None)

    def exchange(self, names):
        for place in self.places:
            place[:] = [names.get(player, player) for player in place]


@dataclass(eq=False)
class Result:
    finishes: list[Finish]
    game: str
    played: datetime
    lowest_wins: bool = False
    in_season: bool = True
    table: Table | None = None
    reporter: str | None = None
    status: str = CONFIRMED
    disputed: bool = False
    note: str = ""
    id: int = 0

    @property
    def players(self):
        return [finish.player for finish in self.finishes]

    def finish_of(self, player):
        return self.finishes[self.players.index(player)]

    def place_of(self, player):
        return 1 + sum(self._order(other) < self._order(self.finish_of(player)) for other in self.finishes)

    def share(self, player, other):
        """1 for finishing above the other, a half for level and 0 for below."""
        own, theirs = self.place_of(player), self.place_of(other)
        return Fraction(1, 2) if own == theirs else Fraction(own < theirs)

    def _order(self, finish):
        if finish.no_show:
            return 2, 0
        if finish.resigned:
            return 1, 0
        if finish.place:
            return 0, finish.place
        return 0, finish.score if self.lowest_wins else -finish.score


@dataclass(eq=False)
class RequestedBye:
    player: str
    round_number: int


@dataclass(eq=False)
class Adjustment:
    player: str
    points: float


@dataclass
class Merge:
    """What was the duplicate's, and the entries that the two had."""

    keeper: str
    history: list
    entries: dict[str, int | None]
    merged_entry: int | None
    groups: dict[str, Group | None]
    tier: int | None
    was_seed: bool


@dataclass
class Playoff:
    seeds: list[str]
    advance: int
    replays_ties: bool
    rounds: list[Round] = field(default_factory=list)
