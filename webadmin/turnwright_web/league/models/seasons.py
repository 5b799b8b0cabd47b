"""A season's rules, its games and who takes part."""

from typing import ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.timezone import now

from turnwright_web.common.names import LONGEST_NAME

from .people import Batch, Named, Player, SeenManager


class Season(Named):
    class Format(models.TextChoices):
        OPEN = "open", "Open play"
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round-robin", "Round robin"
        DOUBLE_ROUND_ROBIN = "double-round-robin", "Double round robin"

    class Expiry(models.TextChoices):
        FORFEIT = "forfeit", "The late player forfeits"
        BOT = "bot", "A bot takes over the seat"

    format = models.CharField(max_length=20, choices=Format, default=Format.OPEN)
    starts_on = models.DateField("first day", null=True, blank=True)
    ends_on = models.DateField("last day", null=True, blank=True)
    timezone = models.CharField("time zone", max_length=64, default="UTC")
    planned_rounds = models.PositiveSmallIntegerField(
        "number of rounds", null=True, blank=True, help_text="Leave it empty to decide as you go."
    )
    smallest_table = models.PositiveSmallIntegerField("fewest at a table", default=2)
    largest_table = models.PositiveSmallIntegerField("most at a table", default=2)
    team_size = models.PositiveSmallIntegerField(
        "players in a team", default=1, help_text="Leave it at 1 if the game deals the teams."
    )
    online = models.BooleanField("tables are played online", default=False, help_text="Unless you say otherwise.")

    win_points = models.FloatField("points for a win", default=3)
    draw_points = models.FloatField("points for a draw", default=1, help_text="A shared first place.")
    loss_points = models.FloatField("points for a loss", default=0)
    # One list for each table size, first place first. If there are any, they replace win, draw and loss.
    place_points = models.JSONField("points by place", default=list, blank=True)
    bye_points = models.FloatField("points for an assigned bye", null=True, blank=True, help_text="Empty is a win.")
    requested_bye_points = models.FloatField("points for a requested bye", default=0)
    missed_round_points = models.FloatField("points for a missed round", default=0)
    best_of = models.PositiveSmallIntegerField(
        "results that count", null=True, blank=True, help_text="Each player's best so many. Empty is all."
    )
    tiebreaks = models.JSONField("tie-breaks", default=list, blank=True)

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
        return self.format != self.Format.OPEN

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


class Enrolment(models.Model):
    """Players are seeded in the order of their enrolments."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="enrolments")
    player = models.ForeignKey(Player, models.CASCADE, related_name="enrolments")
    first_round = models.PositiveSmallIntegerField(default=1)
    # How many rounds had been published when the player withdrew.
    withdrawn_after = models.PositiveSmallIntegerField(null=True, blank=True)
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
