"""Stored card sets, and the playtests that are run on them. Change them only through `services`."""

import json
from typing import Any

from django.db import models
from django.utils import timezone

from turnwright.host import Json
from turnwright_web.common.names import LONGEST_NAME, key_of


class CardSet(models.Model):
    """One version of a game's content. It is a draft until it is published, and never changes afterwards."""

    game = models.CharField(max_length=LONGEST_NAME)
    name = models.CharField(max_length=LONGEST_NAME, unique=True)
    key = models.CharField(max_length=3 * LONGEST_NAME, unique=True, editable=False)
    # The published set that this one was copied from, or none for the stock cards.
    based_on = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    published_at = models.DateTimeField(null=True, blank=True)
    digest = models.CharField(max_length=64, blank=True)
    content = models.TextField(help_text="The whole set, as JSON.")

    class Meta:
        ordering = ["game", "key"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = key_of(self.name)
        super().save(*args, **kwargs)

    @property
    def is_published(self) -> bool:
        return self.published_at is not None

    @property
    def data(self) -> Json:
        data: Json = json.loads(self.content)
        return data


class Playtest(models.Model):
    """Bots play a draft and another set on the same seeds. Both are copied here, so that editing can go on."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        FAILED = "failed"
        STOPPED = "stopped"

    card_set = models.ForeignKey(CardSet, models.CASCADE, related_name="playtests")
    against = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64)
    status = models.CharField(max_length=10, choices=Status, default=Status.RUNNING)
    matches = models.PositiveIntegerField()
    played = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField(default=timezone.now)
    touched_at = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)
    # JSON: what to play, and what has come of it so far.
    plan = models.TextField()
    findings = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Playtest of {self.card_set}"
