"""A season's rules, its games and who takes part."""

from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.timezone import now

from turnwright_web.common.names import LONGEST_NAME, key_of
from turnwright_web.competition import registry

from .people import LONGEST_KEY, Batch, Named, Player, SeenManager

OPEN_PLAY = "open"


def format_choices() -> list[tuple[str, str]]:
    return [(name, system.label) for name, system in registry.pairing_systems().items()]


class Season(Named):
    class Draw(models.TextChoices):
        RANDOM = "random", "At random"
        RATING = "rating", "By rating"
        LISTED = "listed", "In the order of enrolment"

    class Grouping(models.TextChoices):
        NONE = "", "No groups"
        DIVISIONS = "divisions", "Divisions: people play within their own"
        APART = "apart", "People to keep apart"
        SQUADS = "squads", "Squads: kept apart, and totalled"

    class Expiry(models.TextChoices):
        FORFEIT = "forfeit", "The late player forfeits"
        BOT = "bot", "A bot takes over the seat"

    format = models.CharField(max_length=LONGEST_NAME, choices=format_choices, default=OPEN_PLAY)
    starts_on = models.DateField("first day", null=True, blank=True)
    ends_on = models.DateField("last day", null=True, blank=True)
    timezone = models.CharField("time zone", max_length=64, default="UTC")
    planned_rounds = models.PositiveSmallIntegerField(
        "number of rounds", null=True, blank=True, help_text="Leave it empty to decide as you go."
    )
    games_each = models.PositiveSmallIntegerField(
        "games for each player",
        null=True,
        blank=True,
        help_text="In a round robin at tables of three or more. Empty is enough to meet everyone.",
    )
    draw = models.CharField("first round's draw", max_length=10, choices=Draw, default=Draw.LISTED)
    smallest_table = models.PositiveSmallIntegerField("fewest at a table", default=2)
    largest_table = models.PositiveSmallIntegerField("most at a table", default=2)
    team_size = models.PositiveSmallIntegerField(
        "players in a team", default=1, help_text="Leave it at 1 if the game deals the teams."
    )
    lasting_teams = models.BooleanField(
        "teams stay together", default=False, help_text="They enrol as Ada/Bo, and have one row each in the table."
    )
    online = models.BooleanField("tables are played online", default=False, help_text="Unless you say otherwise.")

    win_points = models.FloatField("points for a win", default=3)
    draw_points = models.FloatField("points for a draw", default=1, help_text="A shared first place.")
    loss_points = models.FloatField("points for a loss", default=0)
    # One list for each table size, first place first. If there are any, they replace win, draw and loss.
    place_points = models.JSONField("points by place", default=list, blank=True)
    points_formula = models.TextField(blank=True, help_text="Each side's points in a result, such as 2 * beaten.")
    bye_points = models.FloatField("points for an assigned bye", null=True, blank=True, help_text="Empty is a win.")
    requested_bye_points = models.FloatField("points for a requested bye", default=0)
    missed_round_points = models.FloatField("points for a missed round", default=0)
    best_of = models.PositiveSmallIntegerField(
        "results that count", null=True, blank=True, help_text="Each player's best so many. Empty is all."
    )
    # Each has a label, a formula and whether the lowest comes first. Without any, the points rank the table.
    columns = models.JSONField(default=list, blank=True)
    # Names of ready-made columns, which come after those.
    tiebreaks = models.JSONField("tie-breaks", default=list, blank=True)
    minimum_games = models.PositiveSmallIntegerField(
        "games needed for a rank", default=0, help_text="Those with fewer are listed last."
    )
    playoff_cut = models.PositiveSmallIntegerField(
        "players in a play-off", null=True, blank=True, help_text="What is offered when you start one."
    )

    grouping = models.CharField("groups", max_length=10, choices=Grouping, default=Grouping.NONE, blank=True)
    tier_growth = models.PositiveSmallIntegerField(
        "divisions below each division", default=1, help_text="At 2, new divisions fill tiers of one, two and four."
    )
    promoted = models.PositiveSmallIntegerField("players who go up", default=1, help_text="From each division.")
    relegated = models.PositiveSmallIntegerField("players who go down", default=1, help_text="From each division.")

    move_deadline = models.DurationField("time for each move", null=True, blank=True, help_text="Empty is no limit.")
    reminder_before = models.DurationField("reminder before the deadline", null=True, blank=True)
    on_expiry = models.CharField("when time runs out", max_length=10, choices=Expiry, default=Expiry.FORFEIT)

    closed_at = models.DateTimeField(null=True, editable=False)
    demo = models.BooleanField(default=False, editable=False)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, editable=False, related_name="+")
    created_at = models.DateTimeField(default=now, editable=False)

    everything: ClassVar[models.Manager["Season"]] = models.Manager()
    objects: ClassVar[models.Manager["Season"]] = SeenManager()

    class Meta:
        ordering = ["-id"]

    @property
    def is_closed(self) -> bool:
        return self.closed_at is not None

    @property
    def is_paired(self) -> bool:
        """Whether every result belongs to a table of a round."""
        return self.format != OPEN_PLAY

    @property
    def has_divisions(self) -> bool:
        return self.grouping == self.Grouping.DIVISIONS

    @property
    def entrant_size(self) -> int:
        """How many players share a row of the table."""
        return self.team_size if self.lasting_teams else 1

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


class SeasonGame(models.Model):
    """A game of a season, with the terms that its matches inherit. A season without any takes every game."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    game = models.CharField(max_length=LONGEST_NAME)
    options = models.JSONField(default=dict, blank=True)
    house_rules = models.JSONField(default=list, blank=True)
    card_set = models.ForeignKey("cards.CardSet", models.PROTECT, null=True, blank=True, related_name="+")
    lowest_wins = models.BooleanField(default=False)
    weight = models.FloatField(default=1, help_text="Points from this game are multiplied by it.")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["season", "game"], name="game_once_a_season")]

    def __str__(self) -> str:
        return f"{self.game} in {self.season}"


class CardSwitch(models.Model):
    """From this round on, the game uses another card set. No set means the stock cards."""

    season_game = models.ForeignKey(SeasonGame, models.CASCADE, related_name="switches")
    from_round = models.PositiveSmallIntegerField()
    card_set = models.ForeignKey("cards.CardSet", models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["from_round"]
        constraints = [models.UniqueConstraint(fields=["season_game", "from_round"], name="one_switch_a_round")]

    def __str__(self) -> str:
        return f"{self.card_set or 'Stock cards'} from round {self.from_round}"


class Group(models.Model):
    """A division, a squad or people to keep apart, as its season's `grouping` says."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=LONGEST_NAME)
    key = models.CharField(max_length=LONGEST_KEY, editable=False)
    tier = models.PositiveSmallIntegerField(default=1, help_text="1 is the top. Several divisions can share one.")

    class Meta:
        ordering = ["tier", "id"]
        constraints = [models.UniqueConstraint(fields=["season", "key"], name="group_named_once")]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = key_of(self.name)
        super().save(*args, **kwargs)


class Enrolment(models.Model):
    """A player's entry. Team-mates' entries agree, but only the first of them holds a draw position or a seed."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="enrolments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="enrolments")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="enrolments")
    # A number that the members of a lasting team share.
    team = models.PositiveSmallIntegerField(null=True, blank=True)
    fixed_table = models.PositiveSmallIntegerField(
        "always at table", null=True, blank=True, help_text="For someone who can't easily move between tables."
    )
    # Set when the first round is drawn. Those without one follow, in the order of enrolment.
    draw_position = models.PositiveSmallIntegerField(null=True, blank=True)
    first_round = models.PositiveSmallIntegerField(default=1)
    # How many rounds had been published when the player withdrew.
    withdrawn_after = models.PositiveSmallIntegerField(null=True, blank=True)
    # When the player last said that they were here, or had left for the night. At most one is set.
    checked_in_at = models.DateTimeField(null=True, blank=True)
    checked_out_at = models.DateTimeField(null=True, blank=True)
    playoff_seed = models.PositiveSmallIntegerField(null=True, blank=True)
    # Of the seeds and their rivals at the cut: the rank in the table when the seeds were set or last kept.
    seeding_rank = models.PositiveSmallIntegerField(null=True, blank=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True, related_name="+")

    everything: ClassVar[models.Manager["Enrolment"]] = models.Manager()
    objects: ClassVar[models.Manager["Enrolment"]] = SeenManager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["season", "player"], name="enrolled_once")]

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"

    @property
    def is_withdrawn(self) -> bool:
        return self.withdrawn_after is not None


class Adjustment(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="adjustments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="adjustments")
    points = models.FloatField()
    reason = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.points:+g} for {self.player}"


class Playoff(models.Model):
    """A knockout after the league rounds. Its seeds are on the enrolments."""

    class Ties(models.TextChoices):
        SEED = "seed", "The higher seed advances"
        REPLAY = "replay", "The table is replayed"

    season = models.OneToOneField(Season, models.CASCADE, related_name="playoff")
    cut = models.PositiveSmallIntegerField("players in the play-off", help_text="The top so many of the table.")
    table_size = models.PositiveSmallIntegerField("players at a table", default=2)
    advance = models.PositiveSmallIntegerField("who advance from each table", default=1)
    ties = models.CharField("if a table is tied", max_length=10, choices=Ties, default=Ties.SEED)
    cut_decision = models.TextField(blank=True)
    # Why the seeds stand, although the table has changed since.
    keep_decision = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Play-off of {self.season}"
