"""Stored matches. Read these freely, except what is marked secret; change them only through the services."""

import json
from datetime import timedelta
from functools import cached_property

from django.db import models
from django.utils import timezone

from turnwright.host import Json, bot_names
from turnwright_web.league.models import Player, Result, Season, Table


class PinnedContent(models.Model):
    """A whole card set under its hash, kept once for all the matches that play with it."""

    digest = models.CharField(max_length=64, primary_key=True)
    data = models.TextField()

    def __str__(self) -> str:
        return self.digest


class MatchQuerySet(models.QuerySet["Match"]):
    def for_listing(self) -> "MatchQuerySet":
        """With seats, players and results, and without the secrets."""
        seats = models.Prefetch("seats", Seat.objects.select_related("player"))
        listed = self.defer("seed", "snapshot").select_related("season", "result")
        return listed.prefetch_related(seats, "result__participants")

    def of(self, player: Player) -> "MatchQuerySet":
        return self.filter(pk__in=Seat.objects.filter(player=player).values("match"))

    def lacking_result(self) -> "MatchQuerySet":
        """Finished matches of open seasons that gave no result, where nobody has recorded one by hand since."""
        settled = Result.objects.filter(table=models.OuterRef("table")).exclude(status=Result.Status.VOID)
        lacking = self.filter(status=Match.Status.FINISHED, season__isnull=False, season__closed_at=None)
        return lacking.exclude(no_result_reason="").exclude(models.Exists(settled))

    def unfinished(self) -> "MatchQuerySet":
        return self.filter(status__in=[Match.Status.CHALLENGE, Match.Status.RUNNING])


class Match(models.Model):
    """JSON objects are kept as text, because PostgreSQL's jsonb reorders keys."""

    class Status(models.TextChoices):
        CHALLENGE = "challenge", "Challenge"
        RUNNING = "running", "Running"
        FINISHED = "finished", "Finished"
        VOID = "void", "Void"

    game = models.CharField(max_length=100, db_index=True)
    title = models.CharField("game", max_length=200)
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    # Of the last entry; -1 until a challenge is accepted, as nobody may know more of it before then.
    version = models.IntegerField()
    # Rises with every change, also one that adds no entry.
    revision = models.PositiveIntegerField(default=0)
    to_act = models.PositiveSmallIntegerField(null=True, blank=True)
    # The other seats that have yet to choose in a simultaneous phase.
    also_to_act = models.JSONField(default=list, blank=True)
    # Whether a person has ever moved, even if that was taken back. Bots' moves and standing answers don't count.
    has_player_move = models.BooleanField(default=False)
    # Why the installed plugins can't continue it.
    problem = models.TextField(blank=True)
    # Why a server had to stop its plugin. While this is set, the plugin isn't run for this match.
    halted = models.TextField(blank=True)
    # The seat that is asking to take a move back.
    undo_asker = models.PositiveSmallIntegerField(null=True, blank=True)

    season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="matches")
    table = models.ForeignKey(Table, models.SET_NULL, null=True, blank=True, related_name="matches")
    card_set = models.ForeignKey("cards.CardSet", models.PROTECT, null=True, blank=True, related_name="+")
    result = models.OneToOneField(Result, models.SET_NULL, null=True, blank=True, related_name="match")
    # Why the league took no result from it when it finished.
    no_result_reason = models.TextField(blank=True)
    has_card_file = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)

    started_at = models.DateTimeField("started", default=timezone.now)
    moved_at = models.DateTimeField("last move", default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    # What is due. The sweep reads these, so no work depends on a task surviving.
    bot_due = models.BooleanField(default=False)
    deadline_at = models.DateTimeField("deadline", null=True, blank=True)
    # The part of this turn in which no server was running.
    paused_for = models.DurationField(default=timedelta(0))
    remind_at = models.DateTimeField(null=True, blank=True)
    mail_at = models.DateTimeField(null=True, blank=True)

    content = models.ForeignKey(PinnedContent, models.PROTECT, related_name="+")
    header_text = models.TextField()
    outcome_text = models.TextField(blank=True)
    seed = models.TextField(editable=False)  # Secret until the match is finished.
    snapshot = models.TextField(editable=False)  # Secret, and only a cache of the entries.

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(
                fields=["table"], condition=models.Q(status__in=["challenge", "running"]), name="one_match_a_table"
            )
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.VOID)

    @property
    def waiting(self) -> list[int]:
        """The seats that may move now."""
        return [] if self.to_act is None else [self.to_act, *self.also_to_act]

    @cached_property
    def header(self) -> Json:
        """The record's header, less its content. Nothing in it is secret."""
        header: Json = json.loads(self.header_text)
        return header

    @property
    def outcome(self) -> Json | None:
        """The kernel's result: the reason, and each seat's rank, score, side and role."""
        return json.loads(self.outcome_text) if self.outcome_text else None

    @cached_property
    def seating(self) -> list["Seat"]:
        prefetched = "seats" in getattr(self, "_prefetched_objects_cache", ())
        return list(self.seats.all() if prefetched else self.seats.select_related("player"))

    @property
    def names(self) -> list[str]:
        bots = bot_names([None if seat.player else seat.bot for seat in self.seating])
        return [seat.player.name if seat.player else str(bot) for seat, bot in zip(self.seating, bots, strict=True)]

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seating if seat.player]

    @property
    def people(self) -> list["Seat"]:
        """The seats that people still play."""
        return [seat for seat in self.seating if not (seat.bot or seat.left)]


class Seat(models.Model):
    """A player's seat or a bot's. With both, the bot plays on the player's behalf, as in the demonstration."""

    class Left(models.TextChoices):
        RESIGNED = "resignation", "Resigned"
        FORFEITED = "forfeit", "Ran out of time"
        REPLACED = "stand-in", "Ran out of time, and a bot took over"

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="match_seats")
    bot = models.CharField(max_length=100, blank=True)
    left = models.CharField(max_length=12, choices=Left, blank=True)
    accepted = models.BooleanField(default=True)
    agrees_to_undo = models.BooleanField(default=False)
    mailed = models.BooleanField(default=False)

    class Meta:
        ordering = ["match_id", "number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="match_seat_numbered_once")]

    def __str__(self) -> str:
        return f"Seat {self.number + 1} of match {self.match_id}"


class Step(models.Model):
    """One entry of a match's record. Secret until the match is finished."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="steps", db_index=False)
    version = models.PositiveIntegerField()
    entry = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "version"], name="one_step_a_version")]

    def __str__(self) -> str:
        return f"Version {self.version} of match {self.match_id}"


class Heartbeat(models.Model):
    """One row, which a running server keeps up to date."""

    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Last served at {self.at}"


class Receipt(models.Model):
    """A request that was carried out, so that sending it again with the same key does nothing."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    request = models.CharField(max_length=64)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_receipt_a_key")]

    def __str__(self) -> str:
        return f"Receipt for match {self.match_id}"
