"""Rounds, their tables, and who sits out."""

from itertools import groupby
from typing import ClassVar

from django.db import models

from turnwright_web.common.names import LONGEST_NAME

from .people import Player, WithPlayerManager
from .seasons import Season


class Round(models.Model):
    """A draft until it is published. Play-off rounds carry on the league's numbering."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    game = models.CharField(max_length=LONGEST_NAME, blank=True)
    playoff = models.BooleanField(default=False)
    team_size = models.PositiveSmallIntegerField(default=1)
    published_at = models.DateTimeField(null=True, blank=True)
    starts_at = models.DateTimeField("starts", null=True, blank=True)
    due_at = models.DateTimeField("results are due", null=True, blank=True)
    # Of a draft: a digest of the entries and results that it was made from, and who was left out as absent.
    basis = models.CharField(max_length=64, blank=True)
    absent = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["season_id", "number"]
        constraints = [models.UniqueConstraint(fields=["season", "number"], name="round_numbered_once")]

    def __str__(self) -> str:
        return f"Round {self.number}{' (play-off)' if self.playoff else ''}"

    @property
    def is_published(self) -> bool:
        return self.published_at is not None

    @property
    def byes(self) -> "models.QuerySet[Bye]":
        return self.season.byes.filter(round_number=self.number)


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    online = models.BooleanField(default=False)
    card_set = models.ForeignKey("cards.CardSet", models.PROTECT, null=True, blank=True, related_name="+")
    # The tied play-off table that this one plays again.
    replay_of = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="replay")
    # In a play-off: who had gone through each earlier table, by seed, when this one was published or last kept.
    grounds = models.JSONField(null=True, blank=True)
    # Why it stands, although those results have changed since.
    keep_decision = models.TextField(blank=True)

    class Meta:
        ordering = ["round_id", "number"]
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="table_numbered_once")]

    def __str__(self) -> str:
        return f"Round {self.round.number}, table {self.number}"

    @property
    def players(self) -> list[Player]:
        """In seating order. Prefetch `seats` to read many tables."""
        return [seat.player for seat in self.seats.all()]

    @property
    def sides(self) -> list[list[Player]]:
        """The drafted teams, or each player alone."""
        seats = sorted(self.seats.all(), key=lambda seat: seat.side)
        return [[seat.player for seat in side] for _, side in groupby(seats, lambda seat: seat.side)]


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="table_seats")
    position = models.PositiveSmallIntegerField()
    side = models.PositiveSmallIntegerField()

    objects: ClassVar[models.Manager["Seat"]] = WithPlayerManager()

    class Meta:
        ordering = ["table_id", "position"]
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="seated_once")]

    def __str__(self) -> str:
        return f"{self.player} at {self.table}"


class Bye(models.Model):
    """A round that a player sits out. It goes by number because a bye is requested before its round exists."""

    class Kind(models.TextChoices):
        ASSIGNED = "assigned", "Bye"
        REQUESTED = "requested", "Requested bye"
        WAITING = "waiting", "Waiting for a turn"

    season = models.ForeignKey(Season, models.CASCADE, related_name="byes")
    round_number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="byes")
    kind = models.CharField(max_length=10, choices=Kind)

    class Meta:
        ordering = ["round_number", "id"]
        constraints = [models.UniqueConstraint(fields=["season", "round_number", "player"], name="one_bye_a_round")]

    def __str__(self) -> str:
        return f"{self.player} sits out round {self.round_number}"
