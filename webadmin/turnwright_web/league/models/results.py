"""Results, and who took which place in them."""

from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from django.db import models
from django.utils import timezone

from turnwright_web.common.names import LONGEST_NAME, figure

from .people import Batch, Player, SeenManager, WithPlayerManager
from .rounds import Table
from .seasons import Season


class Result(models.Model):
    """Only confirmed results count. The id is the order of entry."""

    class Status(models.TextChoices):
        PENDING = "pending", "Awaiting confirmation"
        CONFIRMED = "confirmed", "Confirmed"
        VOID = "void", "Void"

    game = models.CharField(max_length=LONGEST_NAME)
    played_at = models.DateTimeField("played")
    season = models.ForeignKey(Season, models.PROTECT, null=True, blank=True, related_name="results", db_index=False)
    table = models.ForeignKey(Table, models.PROTECT, null=True, blank=True, related_name="results")
    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    # Whether it has `disputes`. That keeps a report from being confirmed by a player, but takes no points away.
    disputed = models.BooleanField(default=False)
    lowest_wins = models.BooleanField(default=False)
    online = models.BooleanField(default=False)
    card_set = models.ForeignKey("cards.CardSet", models.PROTECT, null=True, blank=True, related_name="+")
    note = models.TextField(blank=True)
    reported_by = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    version = models.PositiveIntegerField(default=1)
    fingerprint = models.CharField(max_length=100, blank=True, db_index=True)
    batch = models.ForeignKey(Batch, models.PROTECT, null=True, blank=True, related_name="+")
    entered_at = models.DateTimeField(default=timezone.now)

    everything: ClassVar[models.Manager["Result"]] = models.Manager()
    objects: ClassVar[models.Manager["Result"]] = SeenManager()

    class Meta:
        ordering = ["-played_at", "-id"]
        indexes = [
            models.Index(fields=["played_at", "id"], name="results_by_time"),
            models.Index(fields=["season", "played_at"], name="results_by_season"),
            models.Index(fields=["game", "played_at"], name="results_by_game"),
            models.Index(fields=["id"], condition=models.Q(status="pending"), name="pending_results"),
            models.Index(fields=["id"], condition=models.Q(disputed=True), name="disputed_results"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table"], condition=~models.Q(status="void"), name="one_result_a_table")
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"

    @property
    def sides(self) -> list["Placing"]:
        """First place first. Prefetch `participants` to read many results."""
        groups = (list(side) for _, side in groupby(self.participants.all(), lambda member: member.side))
        return [
            Placing(side, side[0].place, side[0].score, side[0].faction, side[0].forfeit, side[0].resigned)
            for side in groups
        ]

    @property
    def summary(self) -> str:
        return ", ".join(str(side) for side in self.sides)

    @property
    def players(self) -> list[Player]:
        return [member.player for member in self.participants.all() if member.player]


class Dispute(models.Model):
    """One person's open objection to a result. Once it is settled, only the log keeps it."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="disputes")
    # Nobody, if it came from a login that isn't a player's.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    reason = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.player}: {self.reason}" if self.player else self.reason


class Participant(models.Model):
    """One person or bot in a result. Team-mates share a side number and repeat the side's facts."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="participants")
    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    score = models.FloatField(null=True, blank=True)
    faction = models.CharField(max_length=LONGEST_NAME, blank=True)
    forfeit = models.BooleanField(default=False)
    resigned = models.BooleanField(default=False)
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="participations")
    # The name of a guest or a bot. An anonymous guest has none.
    label = models.CharField(max_length=LONGEST_NAME, blank=True)
    bot = models.BooleanField(default=False)

    objects: ClassVar[models.Manager["Participant"]] = WithPlayerManager()

    class Meta:
        ordering = ["result_id", "side", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.name if self.player else self.label or "Guest"


@dataclass(frozen=True)
class Placing:
    """One side of a stored result."""

    members: list[Participant]
    place: int
    score: float | None
    faction: str
    forfeit: bool
    resigned: bool

    def __str__(self) -> str:
        detail = "forfeit" if self.forfeit else figure(self.score)
        return f"{self.place}. {self.names}" + (f" ({detail})" if detail else "")

    @property
    def names(self) -> str:
        return " / ".join(member.name for member in self.members)
